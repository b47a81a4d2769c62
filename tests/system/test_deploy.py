"""deploy/ against the real programs. tests/checks has what needs an engine or a cluster."""

import json
import re
import subprocess

import pytest
import yaml
from harness.api import Api
from harness.certificates import write_certificate
from harness.deployment import DEPLOY, copy_deploy_folder, read_variables, unknown_settings
from harness.paths import BIN
from harness.ports import free_port
from harness.programs import environment, run_paddock
from harness.waiting import PATIENCE_S, wait_until

COMPOSE_TEXT = (DEPLOY / "compose.yaml").read_text()
CONTAINERS = yaml.safe_load(COMPOSE_TEXT)["services"]
OURS = {name: each for name, each in CONTAINERS.items() if "env_file" in each}
SECRETS = ("DATABASE_PASSWORD", "CLUSTER_KEY", "ADMIN_TOKEN", "GRAFANA_PASSWORD")


def monitoring(name):
    return yaml.safe_load((DEPLOY / "monitoring" / name).read_text())


def configure(folder, *arguments):
    return subprocess.run([folder / "configure", *arguments], capture_output=True).returncode


@pytest.fixture(scope="module")
def lone_gateway(tmp_path_factory):
    """The health port of a gateway that has TLS, and no world to join."""
    folder = tmp_path_factory.mktemp("gateway")
    write_certificate(folder / "chain", folder / "key")
    command = [BIN / "paddock-gateway", f"--port={free_port()}", "--admin-token", "t" * 32]
    command += [f"--world-bus=ipc://{folder}/none", "--cluster-key", "ab" * 32]
    command += ["--tls-cert", folder / "chain", "--tls-key", folder / "key"]
    command += ["--health-listen=127.0.0.1:0", "--health-address-file", folder / "health"]
    with subprocess.Popen(command, env=environment()) as gateway:
        try:
            wait_until((folder / "health").exists, "the health port")
            health = Api(int((folder / "health").read_text().rpartition(":")[2]))
            health.get("/healthz").ok()
            yield health
        finally:
            gateway.terminate()
        assert gateway.wait(PATIENCE_S) == 0


def test_probe_passes_only_on_200_and_says_why_not(lone_gateway):
    url = f"http://127.0.0.1:{lone_gateway.port}"
    assert run_paddock("probe", f"{url}/healthz").returncode == 0
    unready = run_paddock("probe", f"{url}/readyz")
    assert unready.returncode == 1 and "503" in unready.stderr and "detail" in unready.stderr
    absent = run_paddock("probe", f"http://127.0.0.1:{free_port()}/readyz")
    assert absent.returncode == 1 and "no answer" in absent.stderr


def test_a_gateways_health_port_has_no_admin_routes(lone_gateway):
    assert Api(lone_gateway.port, "t" * 32).get("/admin/v1/me").status == 404


def test_alerts_and_dashboard_name_only_what_is_served(world, lone_gateway):
    wait_until((world.data / "run/backup.health").exists, "the backup schedule")
    world.entities("sandbox")  # which loads it
    node = world.health("sim-node-1")
    wait_until(lambda: b"\npaddock_pool_size" in node.get("/metrics").body, "a zone's metrics")
    ports = [world.health(name) for name in ("inventory", "world", "sim-node-1", "backup")]
    served = {}
    for port in [*ports, world.admin, lone_gateway]:
        page = port.get("/metrics").body.decode()
        for name, labels in re.findall(r"^(\w+)(\S*) ", page, re.MULTILINE):
            served.setdefault(name, set()).update(re.findall(r'(\w+)="', labels))

    queries = [rule["expr"] for rule in monitoring("alerts.yaml")["groups"][0]["rules"]]
    for panel in json.loads((DEPLOY / "monitoring/dashboard.json").read_text())["panels"]:
        queries += [each["expr"] + each.get("legendFormat", "") for each in panel["targets"]]
    assert len(queries) > 20
    for query in queries:
        names = set(re.findall(r"paddock_\w+", query))
        assert names <= served.keys(), query
        labels = set(re.findall(r"(?:by \(|{)(\w+)", query))
        assert labels <= {"job", "instance"}.union(*(served[name] for name in names)), query


def test_prometheus_scrapes_every_process():
    (job,) = monitoring("prometheus.yaml")["scrape_configs"]
    assert set(job["static_configs"][0]["targets"]) == {f"{name}:7490" for name in OURS}


def test_compose_gives_programs_only_settings_that_they_have():
    assert len(OURS) == 11
    for name, each in OURS.items():
        assert not unknown_settings(each["command"].split(), each["environment"]), name


def test_compose_has_no_default_secret_and_only_the_game_ports_are_public():
    for name in SECRETS:
        assert set(re.findall(rf"\${{{name}(..)", COMPOSE_TEXT)) == {":?"}
    ports = [port for each in CONTAINERS.values() for port in each.get("ports", [])]
    public = [port.rpartition(":")[2] for port in ports if not port.startswith("127.0.0.1:")]
    assert public == ["7480/tcp", "7480/udp"]


def test_configure_makes_private_secrets_once(tmp_path):
    folder = copy_deploy_folder(tmp_path)
    assert configure(folder, "play.example.com", "--tls") == 0
    variables = read_variables(folder / ".env")
    assert (folder / ".env").stat().st_mode & 0o777 == 0o600
    secrets = {bytes.fromhex(variables[name]) for name in SECRETS}
    assert [len(secret) for secret in secrets] == [32] * len(SECRETS)
    assert set(re.findall(r"\${(\w+):\?", COMPOSE_TEXT)) <= variables.keys()

    assert configure(folder, "play.example.com", "--allow-plain-http") == 1
    assert read_variables(folder / ".env") == variables


@pytest.mark.parametrize(
    "choice, rest_interface",
    [
        (["--tls"], "0.0.0.0"),
        (["--allow-plain-http"], "0.0.0.0"),
        (["--trusted-proxies", "172.16.0.0/12"], "127.0.0.1"),
    ],
)
def test_configure_records_the_choice(tmp_path, choice, rest_interface):
    folder = copy_deploy_folder(tmp_path)
    assert configure(folder, "[2001:db8::1]", *choice) == 0
    settings = read_variables(folder / "settings.env")
    assert settings and not unknown_settings(["paddock-gateway"], settings)
    assert read_variables(folder / ".env")["REST_INTERFACE"] == rest_interface


@pytest.mark.parametrize(
    "arguments", [[], ["host"], ["--tls"], ["host:80", "--tls"], ["host", "--trusted-proxies"]]
)
def test_configure_needs_a_host_and_a_choice(tmp_path, arguments):
    folder = copy_deploy_folder(tmp_path)
    assert configure(folder, *arguments) == 2
    assert not (folder / ".env").exists()
