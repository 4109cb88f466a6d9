"""`ptxdiff check`, on the samples and on small modules."""

import json
import unittest

import reports
from reports import ROOT

REGISTERS = '.reg .pred p; .reg .b32 r<4>; .reg .b64 l; .reg .f32 f<4>; .reg .f64 d;'
LEGACY = '.global .b8 _ZN21rti_internal_typename1xE[4];\n'


def run(*arguments, text=None):
    """Without the machine's own ptxas, so that the outcome is the same on every machine."""
    has_own = any(str(word).startswith('--ptxas') for word in arguments)
    return reports.run('check', *arguments, *['--no-ptxas'] * (not has_own), input=text, text=True)


def sample(name):
    return ROOT / 'samples/checks' / name / 'kernel.ptx'


def module(body, name='k', version='8.8', target='sm_75', before=''):
    return (f'.version {version}\n.target {target}\n.address_size 64\n{before}'
            f'.entry {name}()\n{{ {REGISTERS}\n{body}\nret;\n}}\n')


class CheckCase(unittest.TestCase):
    def report(self, source, *options):
        is_text = isinstance(source, str)
        done = run('-' if is_text else source, '--format', 'json', *options,
                   text=source if is_text else None)
        self.assertEqual(done.stderr, '')
        report = json.loads(done.stdout)
        self.assertEqual(done.returncode, any(p['severity'] == 'error' for p in report['problems']))
        return report

    def found(self, source, *options):
        return [f"{p['severity']} {p['id']}" for p in self.report(source, *options)['problems']]

    def only_problem(self, source, *options):
        [problem] = self.report(source, *options)['problems']
        return problem


class Samples(CheckCase):
    # The options, the severity, and a text on the line that the problem must point at.
    STORIES = {
        'data-race': ([], 'warning', 'ld.shared'),
        'dead-code': ([], 'warning', 'mad.rn'),
        'dead-loop': ([], 'warning', 'mad.rn'),
        'defined-twice': ([], 'warning', 'brighten'),
        'divergent-barrier': ([], 'warning', 'bar.sync'),
        'misaligned-access': (['--block', '32'], 'error', 'ld.shared.v4'),
        'needs-ptx-version': ([], 'error', 'tanh'),
        'needs-target': ([], 'error', 'red.add.f64'),
        'optix-api': (['--optix', '7.0.0'], 'error', '.version'),
        'optix-atomic': ([], 'note', 'atom'),
        'optix-barrier': ([], 'error', 'bar.sync'),
        'optix-call': ([], 'warning', 'call'),
        'optix-debug': ([], 'warning', 'debug'),
        'optix-intrinsic': (['--optix', '7.2.0'], 'error', '_optix_set_payload'),
        'optix-madc': (['--optix', '3.6.2'], 'error', 'madc.hi'),
        'optix-shared-memory': ([], 'error', '[brightest]'),
        'optix-warp': ([], 'warning', 'shfl'),
        'out-of-bounds': (['--block', '256'], 'error', 'ld.shared'),
        'resource-limit': ([], 'error', '.entry'),
        'target-too-new': (['--target', 'sm_75'], 'error', '.target'),
        'undeclared': ([], 'error', 'negative'),
        'unresolved-call': ([], 'warning', 'call'),
        'wrong-state-space': ([], 'error', 'ld.global.f32'),
    }

    def test_each_sample_has_its_problem_alone(self):
        for folder in (ROOT / 'samples/checks').iterdir():
            if folder.name == 'assembler':
                continue  # it needs the real one: see tests/full
            with self.subTest(folder.name):
                options, severity, text = self.STORIES[folder.name]
                problem = self.only_problem(sample(folder.name), *options)
                self.assertEqual((problem['id'], problem['severity']), (folder.name, severity))
                lines = sample(folder.name).read_text().split('\n')
                self.assertIn(text, lines[problem['line'] - 1])

    def test_the_other_samples_are_clean(self):
        for path in ROOT.glob('samples/**/*.ptx'):
            if path.name != 'kernel.ptx':
                with self.subTest(path):
                    is_racy = path == ROOT / 'samples/commit/b.ptx'
                    self.assertEqual(self.found(path), ['warning data-race'] * is_racy)

    def test_every_format_holds_the_fix(self):
        for name in 'yaml', 'text', 'markdown':
            done = run(sample('needs-target'), '--format', name)
            self.assertIn('-arch=sm_60', done.stdout.replace('\\', ''))
            self.assertEqual(done.returncode, 1)


class Targets(CheckCase):
    def test_the_lowest_target_is_named(self):
        for target, instruction, lowest in [('sm_10', 'atom.global.add.u32 r0, [l], 1;', 'sm_11'),
                                            ('sm_11', 'atom.shared.add.u32 r0, [l], 1;', 'sm_12'),
                                            ('sm_13', 'atom.global.add.f32 f0, [l], f1;', 'sm_20'),
                                            ('sm_30', 'atom.global.max.u64 l, [l], l;', 'sm_32'),
                                            ('sm_90', 'wgmma.fence.sync.aligned;', 'sm_90a')]:
            with self.subTest(instruction):
                fix = self.only_problem(module(instruction, target=target))['fix']
                self.assertIn(f'-arch={lowest},', fix)
                self.assertEqual(self.found(module(instruction, target=lowest)), [])

    def test_a_later_target_may_drop_an_instruction(self):
        shuffle = 'shfl.down.b32 r0, r0, 1, 31;'
        self.assertIn('_sync', self.only_problem(module(shuffle))['fix'])
        self.assertEqual(self.found(module(shuffle, version='6.3')), [])
        self.assertEqual(self.found(module('wgmma.fence.sync.aligned;', target='sm_100a')),
                         ['error needs-target'])

    def test_a_target_needs_its_version(self):
        problem = self.only_problem(module('', version='6.0'))
        self.assertEqual((problem['id'], problem['line']), ('needs-ptx-version', 2))
        self.assertIn('CUDA 10.0', problem['fix'])

    def test_the_future_is_not_an_error(self):
        report = self.report(module('novel.bf16.cluster r0;', version='10.1', target='sm_200'))
        self.assertEqual((report['problems'], report['oldest_toolkit']), ([], None))

    def test_which_gpus_load_a_target(self):
        for target, gpu, loads in [('sm_75', 'sm_75', True), ('sm_90', 'sm_100', True),
                                   ('sm_100', 'sm_90', False), ('sm_90a', 'sm_90', True),
                                   ('sm_90a', 'sm_100', False), ('sm_100f', 'sm_103', True),
                                   ('sm_100f', 'sm_120', False), ('sm_101a', 'sm_110', True)]:
            with self.subTest(target=target, gpu=gpu):
                self.assertEqual(self.found(module('', target=target), '--target', gpu),
                                 [] if loads else ['error target-too-new'])

    def test_a_fat_binary_may_hold_other_code(self):
        for name in 'zstd.fatbin', 'scale.dump', 'scale.o':
            found = self.found(ROOT / 'tests/fixtures/input' / name, '--target', 'sm_50')
            self.assertEqual(set(found), {'warning target-too-new'})

    def test_the_newest_module_decides_the_oldest_toolkit(self):
        report = self.report(module('', version='7.8') + module('', version='6.4'))
        self.assertEqual((report['oldest_toolkit'], report['oldest_driver']), ('11.8', 'r520'))


class DeadCode(CheckCase):
    CHAIN = 'mad.rn.f32 f0, f0, f1, f2;\n' * 10

    def test_it_counts_what_goes(self):
        self.assertIn('10 of 11 instructions', self.only_problem(module(self.CHAIN))['message'])

    def test_a_use_keeps_the_chain(self):
        for use in ['st.global.f32 [l], f0;', 'setp.eq.f32 p, f0, f1; @p trap;', 'novel f0;',
                    'call (f3), vprintf, (f0);', 'red.global.add.f32 [l], f0;']:
            with self.subTest(use):
                self.assertEqual(self.found(module(self.CHAIN + use)), [])

    def test_a_result_in_a_register_is_a_use(self):
        function = '.func (.reg .f32 y) g(.reg .f32 x) { mul.f32 y, x, x; ret; }\n'
        self.assertEqual(self.found(module('', before=function)), [])

    def test_a_loop_does_not_keep_itself_alive(self):
        loop = f'again: {self.CHAIN} add.s32 r0, r0, 1; setp.lt.s32 p, r0, 9; @p bra again;'
        self.assertIn('10 of 14', self.only_problem(module(loop))['message'])

    def test_a_small_share_is_a_note(self):
        live = 'add.f32 f3, f3, f1;\n' * 30 + 'st.global.f32 [l], f3;'
        self.assertEqual(self.found(module(self.CHAIN + live)), ['note dead-code'])


class DeadLoops(CheckCase):
    COUNT = 'add.s32 r0, r0, 1; setp.lt.s32 p, r0, 9; @p bra again;'
    WORK = 'mad.rn.f32 f0, f0, f1, f2;'

    def loop(self, work=WORK, count=COUNT, after=''):
        needed = 'add.f32 f3, f3, f1; ' * 4 + 'st.global.f32 [l], f3;'
        return module(f'{needed} mov.b32 r0, 0;\nagain:\n{work}\n{count}\n{after}')

    def test_it_points_at_the_work(self):
        problem = self.only_problem(self.loop())
        self.assertEqual((problem['id'], problem['line']), ('dead-loop', 8))

    def test_any_use_of_the_loop_keeps_it(self):
        for after in ['st.global.f32 [l], f0;', 'st.global.u32 [l], r0;',
                      'setp.eq.f32 p, f0, f1; @p bra end; st.global.u32 [l], 1; end:']:
            with self.subTest(after):
                self.assertEqual(self.found(self.loop(after=after)), [])

    def test_so_does_an_effect_a_wait_or_a_second_way_out(self):
        for more in ['st.global.u32 [l], r1;', 'bar.sync 0;', 'mov.u32 r1, %clock;',
                     'ld.global.u32 r0, [l];', 'setp.eq.s32 p, r0, r1; @p bra end;']:
            with self.subTest(more):
                text = self.loop(self.WORK + more, after='st.global.u32 [l], 1; end:')
                self.assertEqual(self.found(text), [])

    def test_a_nest_is_told_once(self):
        inner = f'inner: {self.WORK} add.s32 r1, r1, 1; setp.lt.s32 p, r1, 9; @p bra inner;'
        self.assertEqual(self.found(self.loop(inner)), ['warning dead-loop'])


class Optix(CheckCase):
    def test_madc_names_its_routine_and_both_fixes(self):
        problem = self.only_problem(sample('optix-madc'))
        self.assertEqual(problem['severity'], 'warning')
        self.assertIn('double sin.', problem['message'])
        self.assertRegex(problem['fix'], 'sinf.*--use_fast_math.*3.6.3')

    def test_madc_is_fine_from_3_6_3(self):
        for version in '3.6.3', '3.10', '6':
            self.assertEqual(self.found(sample('optix-madc'), '--optix', version), [])

    def test_intrinsics_and_callables_are_not_ordinary_calls(self):
        calls = ('call (l), _rt_callable_program_from_id_64, (r0);\n'
                 'shape: .callprototype _ ();\ncall l, (), shape;')
        self.assertEqual(self.found(module(calls, before=LEGACY + '.func g() { ret; }\n')), [])

    def test_a_barrier_is_an_error_only_in_what_optix_7_runs(self):
        helper = '.func wait() { bar.sync 0; ret; }\n'
        for text, expected in [(module('call wait;', '__miss__m', before=helper), 'error'),
                               (module('', '__miss__m', before=helper), 'warning'),
                               (module('bar.sync 0;', before=LEGACY), 'warning')]:
            self.assertEqual(self.found(text), [f'{expected} optix-barrier'])

    def test_votes_are_allowed(self):
        self.assertEqual(self.found(module('vote.sync.ballot.b32 r0, p, -1;', '__miss__m')), [])

    def test_a_similar_name_does_not_make_a_module_optix(self):
        text = module('call _rt_mine; bar.sync 0;', 'my_optix_k', before='.func _rt_mine { ret; }')
        self.assertEqual(self.report(text)['modules'][0]['optix'], None)
        self.assertEqual(self.found(text, '--optix', '7.7.0'), ['warning optix-barrier'])


class Options(CheckCase):
    TWO = module('nanosleep.u32 r0;', 'old', target='sm_50') + module('', 'new')

    def test_arch_and_function_narrow_the_check(self):
        self.assertEqual(self.found(self.TWO), ['error needs-target'])
        self.assertEqual(self.found(self.TWO, '--arch', 'sm_75'), [])
        self.assertEqual(self.found(self.TWO, '--function', 'new'), [])

    def test_bad_usage_and_bad_input_print_no_report(self):
        for options, text in [(['--target', '75'], self.TWO), (['--target', 'sm_7x'], self.TWO),
                              (['--optix', '7.x'], self.TWO), (['--optix', ''], self.TWO),
                              (['--function', 'absent'], self.TWO), ([], self.TWO + '.entry {')]:
            with self.subTest(options):
                done = run('-', *options, text=text)
                self.assertEqual((done.returncode, done.stdout), (2, ''))
                self.assertNotEqual(done.stderr, '')
