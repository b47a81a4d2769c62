#!/usr/bin/env bash
# Runs, under ThreadSanitizer, tests that cross each hand-over between threads, and fails on any
# report. It makes its own build, in build-threads/.
set -euo pipefail
cd "$(dirname "$0")/../.."

unit_tests=(
    bus_calls_test # nng's threads tell the loop of connections and messages
    bus_socket_close_test bus_vanished_peer_test # sockets are closed on threads of their own
    client_resolver_test # a name is looked up on a thread, which may be abandoned
    recording_spool_test # a recording is written on a thread
)
system_tests=(
    # Argon2 runs on workers.
    test_accounts.py::test_an_account_signs_in_with_its_password_only
    test_accounts.py::test_copies_of_a_registration_get_the_same_working_tokens
    # The gateway reads a pack off its loop, and every process then loads it off its own.
    test_reload.py::test_new_numbers_reach_everyone_and_disconnect_nobody
    test_reload.py::test_a_bad_pack_is_refused_whole_with_each_line
    # A client loads the tables and a map on a thread.
    test_content_parts.py::test_a_client_fetches_each_chunk_that_it_needs_once
    # A scheduled backup runs on a worker.
    test_backup.py::test_a_failing_schedule_shows_it_and_removes_nothing
    test_backup.py::test_a_stuck_dump_hides_the_password_and_yields_to_sigterm
)

export TEST_BUILD_DIR=build-threads
scripts/install-packages build test
cmake -S . -B "$TEST_BUILD_DIR" -G Ninja --log-level=WARNING -DPADDOCK_SANITIZE_THREADS=ON \
    -DCMAKE_BUILD_TYPE=Debug -DCMAKE_{C,CXX}_FLAGS_DEBUG=-g1
cmake --build "$TEST_BUILD_DIR" --parallel "$(nproc)" --target "${unit_tests[@]}" \
    paddock paddock-{gateway,sim-node,accounts,inventory,pals,quests,crafting,world,social}

reports=$PWD/$TEST_BUILD_DIR/reports
rm -rf "$reports"
mkdir "$reports"
export TSAN_OPTIONS="log_path=$reports/race"

status=0
names=$(IFS='|' && echo "${unit_tests[*]}")
ctest --test-dir "$TEST_BUILD_DIR" --output-on-failure --no-tests=error -R "^($names)$" || status=1
/usr/bin/python3 -m pytest --quiet "${system_tests[@]/#/tests/system/}" "$@" || status=1
if grep -rh '' "$reports"; then
    echo "error: ThreadSanitizer's reports are in $reports" >&2
    status=1
fi
exit "$status"
