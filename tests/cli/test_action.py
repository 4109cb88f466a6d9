"""Runs the steps of action.yml as a runner would, against a mock of gh and a shallow clone."""
import json
import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

import yaml
from checkout import InCheckout
from reports import PTXDIFF, ROOT

ACTION = yaml.safe_load((ROOT / "action.yml").read_text())

MOCK_GH = """
import json, os, subprocess, sys
words, store = sys.argv[1:], os.environ["MOCK_COMMENTS"]
comments = json.load(open(store))
host = os.environ.get("GH_HOST", "github.com")
token = os.environ.get("GH_TOKEN" if host == "github.com" else "GH_ENTERPRISE_TOKEN")
print(host, token, os.environ.get("GH_TOKEN"), file=open(store + ".sent", "a"))
if "user" in words or ("--method" in words and token != "may write"):
    sys.exit("gh: Resource not accessible by integration (HTTP 403)")
if "--method" not in words:
    assert "repos/o/r/issues/7/comments" in words
    sys.exit(subprocess.run(["jq", "-r", words[words.index("--jq") + 1], store]).returncode)
method, address, _, field = words[2:]
body = open(field.removeprefix("body=@")).read()
if method == "POST":
    assert address == "repos/o/r/issues/7/comments"
    comments.append({"id": len(comments), "user": {"type": "Bot", "login": "bot"}, "body": body})
else:
    comments[int(address.removeprefix("repos/o/r/issues/comments/"))]["body"] = body
json.dump(comments, open(store, "w"))
"""


class Action(InCheckout):
    def setUp(self):
        super().setUp()
        self.install("gh", f"#!{sys.executable} -S{MOCK_GH}")
        (self.bin / "ptxdiff").symlink_to(Path(PTXDIFF).resolve())
        self.store = self.write("../comments", json.dumps(
            [{"id": 0, "user": {"type": "User", "login": "x"}, "body": "<!-- ptxdiff review -->"}]))
        self.base = self.commit({"k.cu": "KERNEL k 1", "other.cu": "KERNEL other 1"})
        self.git("branch", "topic")
        self.commit({"other.cu": "KERNEL other 2"})
        self.runs, self.server, self.clone_options = 0, "https://github.com", []
        # Submodules come from folders here.
        self.environment["GIT_CONFIG_GLOBAL"] = str(
            self.write("../gitconfig", '[protocol "file"]\nallow = always\n'))

    def push(self, text):
        """GitHub merges the branch into the base; the event may name an older base."""
        self.git("checkout", "-q", "topic")
        self.head = self.commit({"k.cu": text})
        self.git("checkout", "-qB", "merge", "main")
        self.git("merge", "topic")

    def run_action(self, event="pull_request", branch="merge", owner=None, **inputs):
        self.runs += 1
        job = self.outside / f"job{self.runs}"
        self.git("clone", "-q", "--depth=1", *self.clone_options, "-b", branch,
                 self.folder.as_uri(), str(job / "work"))
        if owner:
            subprocess.run(["chown", "-R", owner, job / "work"], check=True)
        context = {"github.token": "may write", "github.event.before": self.base,
                   "github.event.repository.default_branch": "main"}
        if event == "pull_request":
            context.update({f"github.event.pull_request.{key}": value for key, value in
                            (("number", "7"), ("base.sha", self.base), ("head.sha", self.head))})

        def expanded(text):
            return re.sub(r"\$\{\{ (.*?) \}\}", lambda found: next(
                filter(None, map(context.get, found[1].split(" || "))), ""), text)
        for name, declared in ACTION["inputs"].items():
            default = expanded(declared.get("default", ""))
            context[f"inputs.{name}"] = inputs.get(name.replace("-", "_"), default)
        for name in ("summary", "output"):
            (job / name).touch()
        runner = dict(self.environment, GITHUB_ACTION_PATH=str(ROOT), GITHUB_EVENT_NAME=event,
                      GITHUB_SERVER_URL=self.server, GITHUB_REF=f"refs/heads/{branch}",
                      GITHUB_REPOSITORY="o/r", RUNNER_TEMP=str(job), MOCK_COMMENTS=str(self.store),
                      GITHUB_STEP_SUMMARY=str(job / "summary"), GITHUB_OUTPUT=str(job / "output"))
        self.printed = ""
        for step in ACTION["runs"]["steps"]:
            own = {name: expanded(value) for name, value in step.get("env", {}).items()}
            done = subprocess.run(["bash", "-ec", step["run"]], cwd=job / "work", text=True,
                                  env={**runner, **own}, capture_output=True)
            self.printed += done.stdout
            if done.returncode:
                break
            for line in (job / "output").read_text().splitlines():
                context["steps.review.outputs." + line.split("=")[0]] = line.split("=", 1)[1]
        self.summary = (job / "summary").read_text()
        return done.returncode

    def comments(self):
        foreign, *own = [comment["body"] for comment in json.loads(self.store.read_text())]
        self.assertEqual(foreign, "<!-- ptxdiff review -->")
        return [body.removeprefix(foreign + "\n") for body in own]

    def test_one_comment_follows_the_branch(self):
        self.push("KERNEL k 1\n")
        self.assertEqual((self.run_action(), self.comments()), (0, []))
        for text, status, words in (("KERNEL k 1 2", 1, "max-growth"),
                                    ("#error oh", 1, "error: oh"),
                                    ("KERNEL k 1", 0, "No change")):
            self.push(text)
            self.assertEqual(self.run_action(max_growth="1%", paths="k.cu\nother.cu\n"), status)
            self.assertIn(words, self.summary)
            self.assertEqual(self.comments(), [self.summary])

    def test_a_fork_gets_the_summary_and_the_status(self):
        self.push("KERNEL k 1 2")
        self.assertEqual(self.run_action(token="may read"), 0)
        self.assertEqual((self.comments(), "k.cu" in self.summary), ([], True))
        self.assertIn("::notice::", self.printed)
        self.assertEqual(self.run_action(token="may read", options="--patch --exit-code"), 1)

    def test_only_the_branchs_own_change_shows(self):
        self.push("KERNEL k 1 2")
        for settings in ({}, {"branch": "topic"}, {"branch": "topic", "event": "push"},
                         {"branch": "topic", "base": "main"},
                         {"branch": "topic", "base": "origin/main"}):
            self.assertEqual(self.run_action(comment="false", **settings), 0, self.summary)
            self.assertEqual(("k.cu" in self.summary, "other.cu" in self.summary), (True, False))
        self.assertEqual(self.comments(), [])

    def test_pull_request_target_is_refused(self):
        self.push("KERNEL k 1 2")
        self.assertEqual((self.run_action("pull_request_target"), self.compiles()), (2, []))

    def test_all_commits_of_a_first_push(self):
        self.push("KERNEL k 1 2")
        self.git("checkout", "-q", "topic")
        self.commit({"README": "Words"})
        self.base = "0" * 40
        self.assertEqual(self.run_action("push", "topic", options="--exit-code"), 1)
        self.assertEqual(("k.cu" in self.summary, "other.cu" in self.summary), (True, False))
        self.assertIn("| ptxdiff: 2 compilations are due", self.printed)
        self.git("checkout", "-q", "main")
        self.commit({"README": "Words"})
        self.assertEqual(self.run_action("push", "main", options="--exit-code"), 1)
        self.assertEqual(self.run_action("workflow_dispatch", "main", options="--exit-code"), 0)

    def test_a_base_that_does_not_exist(self):
        self.push("KERNEL k 1 2")
        self.assertEqual(self.run_action(base="origin/mian"), 2)
        self.assertIn("mian", self.summary)

    def move_a_submodule(self):
        self.git("init", "-qb", "main", "../library")
        self.commit({"../library/v.h": "#define V 1"}, cwd="../library")
        self.git("submodule", "add", (self.outside / "library").as_uri(), "a vendor")
        self.commit({"v.cu": '#include <v.h>\nKERNEL v V'})
        self.git("checkout", "-qB", "topic")
        self.commit({"../library/v.h": "#define V 22"}, cwd="../library")
        self.git("pull", "-q", cwd="a vendor")
        self.push("KERNEL k 1")
        self.git("reset", "-q", "--hard", "main")
        self.git("merge", "--no-ff", "topic")
        self.clone_options = ["--recurse-submodules", "--shallow-submodules"]

    def test_the_submodule_commits_of_the_base_are_fetched(self):
        self.move_a_submodule()
        self.assertEqual(self.run_action(deny="constant"), 1)
        self.assertEqual(("22" in self.summary, "Not reviewed" in self.summary), (True, False))

    @unittest.skipUnless(os.geteuid() == 0, "needs to give files away")
    def test_a_checkout_of_another_user(self):
        self.move_a_submodule()
        self.assertEqual(self.run_action(owner="1001"), 0, self.summary)
        self.assertEqual(("22" in self.summary, "Not reviewed" in self.summary), (True, False))

    def test_each_side_is_configured_and_files_can_be_excused(self):
        self.git("checkout", "-q", "topic")
        self.edit({"Makefile": "FLAGS = -G", "t.cuh": "KERNEL t 1"})
        self.push("KERNEL k 1")
        self.assertEqual(self.run_action(deny="barrier"), 1)
        self.assertIn("found no one project", self.summary)
        self.assertEqual(self.run_action(deny="barrier", ignore="Makefile\n*.cuh"), 0)
        self.assertEqual(self.run_action(configure="exit 3"), 2)
        self.assertIn("exit status 3", self.summary)
        self.assertEqual(self.run_action(configure="false"), 0)
        self.assertIn("Give --configure", self.summary.replace("\\", ""))

    def test_the_token_goes_only_to_the_jobs_server(self):
        self.push("KERNEL k 1 2")
        self.server = "https://git.example.org"
        self.assertEqual((self.run_action(), len(self.comments())), (0, 1))
        self.assertEqual(set((self.outside / "comments.sent").read_text().splitlines()),
                         {"git.example.org may write None"})
