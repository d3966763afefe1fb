"""A lecturer's laptop with two adapters, and a student's phone on the second: network namespaces of our own."""

import json
import os
import subprocess
import sys

import pytest

from tests.browser.server import ROOT

pytestmark = pytest.mark.namespaces
LAPTOP, PHONE = (f"svmviz-{name}-{os.getpid()}" for name in ("laptop", "phone"))


@pytest.fixture
def room():
    steps = [f"netns add {LAPTOP}", f"netns add {PHONE}"]
    for adapter, network in [("wired", "192.0.2"), ("wifi", "198.51.100")]:
        steps.append(f"-n {LAPTOP} link add {adapter} type veth peer name {adapter} netns {PHONE}")
        steps += [f"-n {LAPTOP} addr add {network}.1/24 dev {adapter}"]
        steps += [f"-n {host} link set {link} up" for host in (LAPTOP, PHONE) for link in (adapter, "lo")]
    try:
        for step in [*steps, f"-n {PHONE} addr add 198.51.100.2/24 dev wifi"]:
            subprocess.run(["ip", *step.split()], check=True)
        yield
    finally:
        for host in (LAPTOP, PHONE):
            subprocess.run(["ip", "netns", "delete", host])


def test_the_chosen_address_is_printed_and_its_code_opens_the_scene_on_another_host(room):
    command = ["ip", "netns", "exec", LAPTOP, sys.executable, "-m", "tests.browser.room", "lecturer", PHONE]
    direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    seen = json.loads(subprocess.run(command, cwd=ROOT, env=direct, stdout=subprocess.PIPE, check=True).stdout)
    assert all(f"http://{host}:{seen['port']}/" in seen["printed"] for host in ("192.0.2.1", "198.51.100.1"))
    assert seen["link"].startswith(f"http://198.51.100.1:{seen['port']}/embed?scene=")
    assert seen["points"] == 6
