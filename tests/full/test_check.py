"""The verdicts of `ptxdiff check` agree with ptxas, and raise no false error on public PTX."""

import json
import pathlib
import random
import re
import shutil
import subprocess
import tempfile
import unittest

from reports import PTXDIFF, ROOT

CORPUS = ROOT.parent / 'shared/corpus'
REGISTERS = '.reg .pred p; .reg .b16 h; .reg .b32 r; .reg .b64 l; .reg .f32 f; .reg .f64 d;'
VERSIONS = [f'{major}.{minor}'
            for major, minors in enumerate([5, 4, 3, 4, 1, 6, 9, 9, 1], 1)
            for minor in range(minors)]
TARGETS = ('10 11 12 13 20 30 32 35 37 50 52 53 60 61 62 70 72 75 80 86 87 88 89 90 90a 100 100a '
           '100f 103a 110 110a 120 120a 121').split()


def problems(path, *options, assembler='--no-ptxas'):
    done = subprocess.run([PTXDIFF, 'check', path, '--format', 'json', assembler, *options],
                          capture_output=True, text=True)
    return json.loads(done.stdout)['problems']


@unittest.skipUnless(shutil.which('ptxas'), 'needs ptxas')
class AgainstPtxas(unittest.TestCase):
    def setUp(self):
        self.folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.ptx, self.cubin = self.folder / 'k.ptx', self.folder / 'k.cubin'

    def assemble(self, version, target, rest='.entry k { exit; }', gpu=None):
        """Gives the errors. ptxas checks the header only if a function follows it."""
        self.ptx.write_text(f'.version {version}\n.target sm_{target}\n{rest}\n')
        gpu = gpu or (target if int(target.rstrip('af')) >= 75 else '75')
        done = subprocess.run(['ptxas', f'-arch=sm_{gpu}', self.ptx, '-o', self.cubin],
                              capture_output=True, text=True)
        return done.stderr if done.returncode else ''

    def test_each_target_in_each_version(self):
        for target in TARGETS:
            for version in VERSIONS:
                with self.subTest(target=target, version=version):
                    errors = self.assemble(version, target)
                    self.assertEqual(bool(problems(self.ptx)), bool(errors), errors)

    def test_each_target_on_each_gpu(self):
        for target in TARGETS[TARGETS.index('72'):]:
            for gpu, flag in [('75', '75'), ('89', '89'), ('90', '90a'), ('100', '100a'),
                              ('103', '103a'), ('110', '110a'), ('121', '121a')]:
                with self.subTest(target=target, gpu=gpu):
                    errors = self.assemble('9.0', target, gpu=flag)
                    found = problems(self.ptx, '--target', f'sm_{gpu}')
                    self.assertEqual(bool(found), bool(errors))

    def test_the_limits_to_the_byte(self):
        shared = '.address_size 64\n.entry k() {{ .shared .b8 s[{}]; ret; }}'
        parameters = ('.address_size 64\n'
                      '.entry k(.param .b8 c, .param .align 8 .b8 p[{}]) {{ ret; }}')
        for version, target, kernel, most in [
                ('9.0', '80', shared, 49152), ('9.0', '90', shared, 49152),
                ('9.0', '100f', shared, 49152), ('9.0', '90a', shared, 232448),
                ('9.0', '103a', shared, 232448), ('9.0', '121a', shared, 101376),
                ('8.0', '80', parameters, 4344), ('8.1', '60', parameters, 4344),
                ('8.1', '80', parameters, 32756)]:
            for size in most, most + 1:
                with self.subTest(version=version, target=target, size=size):
                    errors = self.assemble(version, target, kernel.format(size))
                    self.assertEqual(bool(errors), size > most)
                    for assembler in '--no-ptxas', '--ptxas':
                        found = [p['id'] for p in problems(self.ptx, assembler=assembler)]
                        self.assertEqual(found, ['resource-limit'] * (size > most))

    def test_each_sample_has_one_problem_with_the_assembler_too(self):
        for name in ('assembler needs-ptx-version needs-target resource-limit undeclared '
                     'unresolved-call wrong-state-space').split():
            found = problems(ROOT / 'samples/checks' / name / 'kernel.ptx', assembler='--ptxas')
            self.assertEqual([p['id'] for p in found], [name])

    def test_the_loop_of_the_lesson_leaves_no_machine_code(self):
        text = (ROOT / 'samples/checks/dead-loop/kernel.ptx').read_text().split('sm_75', 1)[1]
        cubins = []
        for kernel in text, re.sub(r'(?s)\$L__BB0_1:.*\$L__BB0_1;', '', text):
            self.assertEqual(self.assemble('8.8', '75', kernel), '')
            cubins.append(self.cubin.read_bytes())
        self.assertEqual(*cubins)

    def size_with(self, work, ending):
        kernel = ('.address_size 64\n'
                  f'.entry k(.param .u64 out) {{ {REGISTERS} .reg .f32 x;\n'
                  f'ld.param.u64 l, [out]; ld.global.f32 f, [l]; mov.f32 x, f; mov.u32 r, %tid.x;\n'
                  f'again:\n{work * 64}{ending}\nret; }}')
        self.assertEqual(self.assemble('8.0', '75', kernel), '')
        return self.cubin.stat().st_size

    def test_dead_code_is_what_leaves_the_machine_code_as_small(self):
        works = ['mad.rn.f32 f, f, f, x;\n', 'sin.approx.f32 f, f;\n', 'div.rn.f32 f, f, x;\n',
                 'sqrt.rn.f32 f, f;\n', 'div.full.f32 f, f, x;\n']
        endings = ['', 'st.global.u32 [l], r;', 'st.global.f32 [l], f;',
                   'red.global.add.f32 [l], f;', 'setp.eq.f32 p, f, x;',
                   'setp.eq.f32 p, f, x; @p st.global.u32 [l], r;', 'cvt.rzi.s32.f32 r, f;',
                   'setp.eq.f32 p, f, x; @p trap;',
                   'add.s32 r, r, 1; st.volatile.global.u32 [l], r; setp.lt.s32 p, r, 99; '
                   '@p bra again;']
        for work in works:
            for ending in endings:
                with self.subTest(work=work, ending=ending):
                    is_deleted = self.size_with('', ending) + 64 > self.size_with(work, ending)
                    self.assertEqual(is_deleted, any(int(p['message'].split()[3]) >= 64
                                                     for p in problems(self.ptx)))


@unittest.skipUnless(CORPUS.is_dir(), 'needs the corpus')
class OnTheCorpus(unittest.TestCase):
    def test_compiler_output_has_no_error(self):
        paths = [path for path in CORPUS.glob('*/*') if path.parent.name != 'handwritten']
        assembler = '--ptxas' if shutil.which('ptxas') else '--no-ptxas'
        self.assertTrue(paths)
        for path in paths:
            with self.subTest(path):
                self.assertEqual([p for p in problems(path, assembler=assembler)
                                  if p['severity'] == 'error'], [])

    @unittest.skipUnless(shutil.which('ptxas'), 'needs ptxas')
    def test_what_was_written_by_hand_has_an_error_only_if_ptxas_agrees(self):
        paths = list(CORPUS.glob('handwritten/*'))
        self.assertTrue(paths)
        for path in paths:
            if any(p['severity'] == 'error' for p in problems(path)):
                done = subprocess.run(['ptxas', '-c', '-arch=compute_120', path],
                                      capture_output=True)
                self.assertIn(b'; error', done.stderr, path)

    @unittest.skipUnless(shutil.which('ptxas'), 'needs ptxas')
    def test_a_damaged_line_is_an_error_just_when_ptxas_says_so(self):
        """Drops a declaration or a label, or changes the space of an access to a variable."""
        damages = [(r'^\s*\.reg .*', ''), (r'^\$?\w+:\s*$', ''), (r'^\s*\.shared .*', ''),
                   (r'(?<=ld\.)(const|shared)(?=\S*\s.*\[[_a-zA-Z])', 'global')]
        folder = pathlib.Path(self.enterContext(tempfile.TemporaryDirectory()))
        rng, verdicts = random.Random(1), []

        def is_refused(text):
            (folder / 'k.ptx').write_text(text)
            return subprocess.run(['ptxas', '-c', '-arch=compute_120', 'k.ptx'], cwd=folder,
                                  capture_output=True).returncode != 0

        for path in sorted(CORPUS.glob('*/*.ptx')):
            text = path.read_text(errors='replace')
            if len(text) > 100_000 or is_refused(text):
                continue
            for pattern, replacement in damages:
                if places := list(re.finditer(pattern, text, re.M)):
                    start, end = rng.choice(places).span()
                    verdicts.append(is_refused(text[:start] + replacement + text[end:]))
                    errors = [p for p in problems(folder / 'k.ptx') if p['severity'] == 'error']
                    with self.subTest(path=path, dropped=text[start:end]):
                        self.assertEqual(bool(errors), verdicts[-1])
        print(f'\n{sum(verdicts)} of {len(verdicts)} damaged files are refused')
        self.assertGreater(min(verdicts.count(True), verdicts.count(False)), 20)

    def test_the_headers_of_optix_bring_no_dead_code(self):
        paths = list(CORPUS.glob('optix-7plus/*'))
        self.assertTrue(paths)
        for path in paths:
            self.assertNotIn('dead-code', [p['id'] for p in problems(path)], path)
