#!/usr/bin/env bash
# Runs the tests of the C# package on .NET, as CI does on Mono. It needs a .NET SDK's `dotnet` on
# PATH, and no network.
set -euo pipefail
cd "$(dirname "$0")/../.."

if ! command -v dotnet >/dev/null; then
    echo "error: there is no dotnet on PATH; install a .NET SDK" >&2
    exit 1
fi
TEST_CSHARP=dotnet PYTHONPATH=tests:tests/system /usr/bin/python3 -m pytest --quiet \
    tests/system/test_csharp*.py tests/checks/dotnet/loading.py "$@"
