"""The deployments have a read-only root, and a server keeps a pack's files in /var/tmp."""

import random

import yaml
from harness.deployment import DEPLOY
from harness.pack import Pack

SCRATCH = "/var/tmp"


def test_compose_gives_each_server_a_folder_on_disk():
    containers = yaml.safe_load((DEPLOY / "compose.yaml").read_text())["services"].values()
    servers = [each for each in containers if "PADDOCK_CONTENT" in each.get("environment", {})]
    assert len(servers) == 10
    assert all(each["read_only"] and SCRATCH in each["volumes"] for each in servers)


def test_kubernetes_does_too():
    patch = yaml.safe_load((DEPLOY / "kubernetes/base/patch-bus.yaml").read_text())
    pod = patch["spec"]["template"]["spec"]
    names = {each["mountPath"]: each["name"] for each in pod["containers"][0]["volumeMounts"]}
    volumes = {each["name"]: each for each in pod["volumes"]}
    assert "medium" not in volumes[names[SCRATCH]]["emptyDir"]


def test_a_world_without_one_still_loads_and_reloads_a_large_pack(start_world, tmp_path):
    pack = Pack(tmp_path)
    (pack.folder / "noise.r16").write_bytes(random.Random(1).randbytes(2 * 513 * 513))
    ground = {"file": "noise.r16", "preset": "plain", "size": {"x": 512, "y": 4, "z": 512}}
    row = {"id": 900, "key": "noise", "name": "Noise", "size_m": 512, "spawn": [0, 0]}
    pack.write("maps/noise", row | {"heightmap": ground})
    world = start_world("--content", pack.folder, TMPDIR="/dev/null/nowhere")
    pack.set("items", "wood.weight", 7)
    answer = world.admin.post("/admin/v1/content/reload").ok()
    assert answer["changed"] and answer["behind"] == []
    assert world.spawn("noise", "prop", "crate", [0, 9, 0])
