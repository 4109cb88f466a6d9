"""The manual page and the completion keep up with --help, and missing packages are named."""
import os
import re
import subprocess
import unittest

from reports import PTXDIFF, ROOT, SDK, report, run
from schema import SCHEMA


def options_in(text):
    return set(re.findall(r'(?<![\w-])--[a-z][a-z-]*', text))


def complete(*words):
    script = ('source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1));'
              '_ptxdiff "$1" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}"')
    command = ['bash', '-c', script, ROOT / 'packaging/completion.bash', PTXDIFF, *words]
    return set(subprocess.check_output(command, text=True, cwd=ROOT).split())


class Documents(unittest.TestCase):
    def setUp(self):
        usage = subprocess.check_output([PTXDIFF, '--help'], text=True)
        self.options = options_in(usage)
        self.commands = set(re.findall(r'^ +ptxdiff ([a-z]+)', usage, re.M))
        self.assertTrue(self.options and self.commands)

    def test_the_manual_has_an_entry_for_each_option_and_command(self):
        page = (ROOT / 'packaging/ptxdiff.1').read_text().replace('\\-', '-')
        entries = ' '.join(re.findall(r'^\.TP\n(.*)', page, re.M))
        self.assertEqual(options_in(entries), self.options)
        self.assertLessEqual(self.commands, set(entries.split()))

    def test_the_completion_offers_each_option_and_command(self):
        self.assertEqual(complete('--'), self.options)
        self.assertLessEqual(self.commands | {'Makefile'}, complete(''))

    def test_the_completion_offers_values(self):
        self.assertEqual(complete('--format', 'j'), {'json'})
        self.assertEqual(complete('--format', '=', 'j'), {'json'})

    def test_the_completion_offers_every_topic(self):
        topics = {row['topic'] for row in report('explain')['topics']}
        self.assertEqual(complete('explain', ''), topics)
        self.assertEqual(complete('explain', '--format', 'html', 'precise-m'), {'precise-math'})

    def test_the_completion_offers_just_the_ids_that_deny_takes(self):
        rules = SCHEMA['$defs']
        ids = {*rules['causeId']['enum'], *rules['hazardId']['enum'],
               *rules['changeKind']['enum'], *rules['problem']['properties']['id']['enum']}
        self.assertEqual(complete('--deny', ''), ids)
        self.assertEqual(run('--deny', ','.join(ids), SDK, SDK).returncode, 0)
        self.assertEqual(complete('review', '--deny', '=', 'printf,barr'), {'printf,barrier'})


class Packages(unittest.TestCase):
    def test_a_missing_package_is_named(self):
        done = subprocess.run([ROOT / 'tools/packages.sh', 'check', 'test'], text=True,
                              capture_output=True, env=dict(os.environ, PYTHON='false'))
        self.assertEqual(done.returncode, 1)
        self.assertIn('python3-yaml', done.stderr)
        self.assertNotIn('pkg-config', done.stderr)
