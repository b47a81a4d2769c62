"""Self-signed TLS certificates for loopback."""

import subprocess


def write_certificate(chain, key):
    """Writes a new certificate for loopback and its key. A client may take it as its CA file."""
    command = ["openssl", "req", "-x509", "-nodes", "-days", "2", "-subj", "/CN=paddock"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
    command += [
        "-addext",
        "subjectAltName=IP:127.0.0.1,DNS:localhost",
        "-keyout",
        key,
        "-out",
        chain,
    ]
    subprocess.run(command, check=True, capture_output=True)
