"""`ptxdiff explain`, and the lists in the docs that are made from it."""

import json
import re
import subprocess
import sys
import unittest

import reports
from reports import PTXDIFF, ROOT


def run(*arguments):
    return reports.run('explain', *arguments, text=True)


def lesson(*topic):
    return json.loads(run('--format', 'json', '--', *topic).stdout)


def topics(*kinds):
    return [entry['topic'] for entry in lesson()['topics'] if entry['kind'] in kinds]


class Explain(unittest.TestCase):
    def test_the_list_names_every_topic(self):
        words = set(re.split(r'[\s,]+', run().stdout))
        self.assertLessEqual({entry['topic'] for entry in lesson()['topics']}, words)

    def test_the_list_says_more_than_the_topic(self):
        listed = run().stdout
        for entry in lesson()['topics']:
            if entry['kind'] in ('cause', 'hazard', 'change', 'check'):
                with self.subTest(entry['topic']):
                    self.assertIn(entry['about'], listed)
                    self.assertGreaterEqual(len(entry['about'].split()), 5)
                    if entry['kind'] != 'check':
                        self.assertNotEqual(entry['about'], entry['title'])

    def test_a_lesson_is_found_under_the_usual_words(self):
        self.assertRegex(run().stdout, 'strided-access +Uncoalesced')
        for word, topic in [('uncoalesced', 'strided-access'), ('divergence', 'divergent-branch'),
                            ('race', 'data-race')]:
            self.assertEqual(lesson(word)['topic'], topic)

    def test_findings_quote_their_samples(self):
        for topic in topics('cause', 'hazard', 'check'):
            with self.subTest(topic):
                [folder] = ROOT.glob(f'samples/*/{topic}')
                example = lesson(topic)['example']
                self.assertIn('\n'.join(example['cuda']), (folder / 'kernel.cu').read_text())
                for excerpt, path in zip(example['ptx'], sorted(folder.glob('*.ptx'))):
                    ptx = ' '.join(path.read_text().split())
                    self.assertTrue(excerpt['lines'])
                    for line in excerpt['lines']:
                        self.assertIn(line.split('...')[0].removeprefix('// '), ptx)

    def test_the_cost_comes_with_measured_figures(self):
        text = run('sinf').stdout
        for part in 'sin.approx.ftz.f32', 'Fix: ', 'Cost: ', 'NVIDIA H', 'largest error':
            self.assertIn(part, text)

    def test_markdown_fences_the_code(self):
        self.assertRegex(run('unrolling', '--format', 'markdown').stdout, '(?s)```cuda.*```ptx')

    def test_a_typo_gets_a_suggestion(self):
        done = run('unroling')
        self.assertEqual((done.returncode, done.stdout), (2, ''))
        self.assertIn("did you mean 'unrolling'", done.stderr)

    def test_nonsense_gets_none(self):
        done = run('z' * 5000)
        self.assertEqual((done.returncode, done.stdout), (2, ''))
        self.assertNotIn('did you mean', done.stderr)

    def test_the_pages_of_causes_and_hazards_are_current(self):
        done = subprocess.run([sys.executable, ROOT / 'tools/make_causes_doc.py', PTXDIFF,
                               '--check'], stdout=subprocess.PIPE, text=True)
        self.assertEqual((done.returncode, done.stdout), (0, ''))
