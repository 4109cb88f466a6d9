"""`ptxdiff check` with the mock of the assembler, and the limits that it knows without one."""
import os
import re

from assembled import PTXAS
from reports import ROOT, report
from test_check import CheckCase, module, run
from test_check_rules import dump

MISMATCH = "// here error: Arguments mismatch for instruction 'mov'"


class Asked(CheckCase):
    def rows(self, source, *options):
        return [(p['severity'], p['id'], p['line'])
                for p in self.report(source, PTXAS, *options)['problems']]

    def assert_excused(self, source, outcome, words, *options):
        data = self.report(source, *options or [PTXAS])
        self.assertEqual([p for p in data['problems'] if p['id'] == 'assembler'], [])
        self.assertEqual(data['modules'][0]['assembler'], outcome)
        self.assertIn(words, ' '.join(data['notes']))


class Diagnostics(Asked):
    def test_a_sound_module_is_accepted_without_a_word(self):
        data = self.report(module(''), PTXAS)
        self.assertEqual((data['problems'], data['modules'][0]['assembler']), ([], 'accepted'))
        self.assertNotIn('notes', data)

    def test_an_error_has_its_line_function_and_explanation(self):
        problem = self.only_problem(module(f'mov.b32 r0, l; {MISMATCH}'), PTXAS)
        self.assertEqual((problem['severity'], problem['line'], problem['function']),
                         ('error', 6, 'k'))
        self.assertEqual(problem['message'],
                         "ptxas refuses this: Arguments mismatch for instruction 'mov'.")
        self.assertIn('constraint', problem['fix'])

    def test_each_error_has_a_row_and_a_warning_comes_once(self):
        self.assertEqual(self.rows(module(f'mov.b32 r0, l; {MISMATCH}\n' * 2)),
                         [('error', 'assembler', 6), ('error', 'assembler', 7)])
        problem = self.only_problem(module('membar.gl; // here warning: Old\n' * 3), PTXAS)
        self.assertEqual(problem['message'], 'ptxas warns: Old. Likewise on 2 more lines.')

    def test_the_errors_of_one_line_share_a_row(self):
        problem = self.only_problem(module('ret; // here error: One // here error: Two'), PTXAS)
        self.assertEqual(problem['message'], 'ptxas refuses this: One. Two.')

    def test_without_a_line_it_goes_to_the_function_that_it_names(self):
        text = module("// anywhere error: Entry function 'k' is odd",
                      before='.entry kk() { ret; }\n')
        self.assertEqual(self.rows(text), [('error', 'assembler', 5)])

    def test_lines_are_those_of_a_dump(self):
        text = dump(module(''), module('ret; // here error: No'))
        self.assertEqual(self.rows(text),
                         [('error', 'assembler', text[:text.index('// here')].count('\n') + 1)])

    def test_a_line_in_the_words_of_ptxas_is_moved_out_of_them(self):
        problem = self.only_problem(module('ret; // anywhere fatal: Bad byte on line 6'), PTXAS)
        self.assertEqual((problem['line'], problem['message']),
                         (6, 'ptxas refuses this: Bad byte.'))

    def test_lines_are_those_of_pasted_text(self):
        for name in 'thread.md', 'quoted.md', 'joined_c.txt', 'timed.log', 'printed.json':
            with self.subTest(name):
                text = (ROOT / 'tests/fixtures/pasted' / name).read_text()
                text = text.replace('0f40400000;', '0f40400000; // here error: No')
                line = text[:text.index('// here')].count('\n') + 1
                self.assertEqual(self.rows(text), [('error', 'assembler', line)])

    def test_its_words_stay_text(self):
        text = module('ret; // here error: <script>\x1b[31m')
        self.assertIn('&#60;script', run('-', PTXAS, '--format=html', text=text).stdout)
        self.assertNotIn('\x1b', run('-', PTXAS, '--format=text', text=text).stdout)

    def test_an_error_that_function_leaves_out_is_noted(self):
        text = module('', before=f'.entry other() {{\nret; {MISMATCH}\n}}\n')
        self.assert_excused(text, 'refused', '--function leaves out', PTXAS, '--function', 'k')


class ToldOnce(Asked):
    def test_our_words_stand_for_all_errors_about_one_fault(self):
        unknown = f"mov.b32 r0, x; {MISMATCH} // here error: Unknown symbol 'x'\n"
        self.assertEqual(self.rows(module(unknown * 2)), [('error', 'undeclared', 6)])
        new = "wgmma.fence.sync.aligned; // here error: 'wgmma' not supported on .target 'sm_75'\n"
        self.assertEqual(self.rows(module(new * 2)), [('error', 'needs-target', 6)])

    def test_a_version_too_low_for_the_target_stands_for_all_that_it_lacks(self):
        text = module("novel; // here error: Feature 'novel' requires PTX ISA .version 6.3",
                      version='6.0')
        self.assertEqual(self.rows(text), [('error', 'needs-ptx-version', 2)])

    def test_another_fault_beside_it_is_still_told(self):
        text = module(f"mov.b32 r0, x; // here error: Unknown symbol 'x'\n"
                      f"mov.b32 r0, l; {MISMATCH}")
        self.assertEqual(self.rows(text), [('error', 'undeclared', 6), ('error', 'assembler', 7)])

    def test_a_warning_that_ptxas_confirms_is_an_error(self):
        text = module("call g; // here error: Call to 'g' requires call prototype")
        self.assertEqual(self.rows(text), [('error', 'unresolved-call', 6)])

    def test_a_limit(self):
        text = module(".shared .b8 s[50000]; "
                      "// anywhere error: Entry function 'k' uses too much shared data")
        self.assertEqual(self.rows(text), [('error', 'resource-limit', 4)])


class NoFaultOfTheFile(Asked):
    def test_an_assembler_that_is_too_old_or_too_new(self):
        for version, complaint, words in [
                ('9.2', "here fatal: Unsupported .version 9.2; current version is '9.0'", 'old'),
                ('8.8', "here fatal: Unsupported .target 'sm_75'", 'not know that target'),
                ('8.8', 'anywhere fatal: 32-Bit compilation is no longer supported', 'too new'),
                ('8.8', 'anywhere fatal: (C7907) Internal compiler error', 'of its own')]:
            with self.subTest(complaint):
                self.assert_excused(module(f'// {complaint}', version=version), 'undecided', words)

    def test_a_version_that_never_was_is_an_error(self):
        text = module("// here fatal: Unsupported .version 7.9; current version is '9.0'",
                      version='7.9')
        self.assertEqual(self.rows(text), [('error', 'assembler', 6)])

    def test_on_another_gpu_only_what_needs_no_target_is_an_error(self):
        dropped = "// refuses -arch=sm_30: Value 'sm_30' is not defined for option 'gpu-name'\n"
        for complaint, severity in [(MISMATCH, 'error'), ('// anywhere error: No room', 'warning'),
                                    ('// here error: Gone from sm_70 on', 'warning')]:
            problem = self.only_problem(module(dropped + complaint, target='sm_30'), PTXAS)
            self.assertEqual(problem['severity'], severity)

    def test_a_module_that_needs_linking(self):
        text = module("call f; // needs -c: Unresolved extern function 'f'",
                      before='.extern .func f();\n')
        self.assertEqual(self.rows(text), [('warning', 'unresolved-call', 7)])

    def test_a_crash_or_silence(self):
        for how, words in ('crash', 'failed on'), ('mute', 'nothing'), ('idle', 'no machine code'):
            self.assert_excused(module(f'// misbehave {how}'), 'undecided', words)

    def test_it_says_why_ptxas_did_not_run(self):
        self.assert_excused(module(MISMATCH, '__miss__m'), 'not-run', 'Only OptiX')
        self.assert_excused(module(MISMATCH), 'not-run', 'Only OptiX', PTXAS, '--optix', '8.0')
        self.assert_excused(module(MISMATCH), 'not-run', '--no-ptxas', '--top', '1')
        self.assert_excused('add.s32 %r1, %r2, 1;\n', 'not-run', 'fragment')
        data = report('check', '-', input=module('').encode(), env={**os.environ, 'PATH': str(ROOT),
                                                                    'CUDA_PATH': str(ROOT)})
        self.assertIn('ptxas did not run. None was found.', data['notes'][0])

    def test_an_assembler_that_is_named_must_exist(self):
        done = run('-', '--ptxas=./absent', text=module(''))
        self.assertEqual((done.returncode, done.stdout), (2, ''))


class Limits(CheckCase):
    def figures(self, text):
        pattern = r'([\d,]+) bytes of .* allows ([\d,]*\d)'
        return [(p['severity'], *re.search(pattern, p['message']).groups())
                for p in self.report(text)['problems']]

    def test_shared_memory_by_target(self):
        for target, most in [('sm_80', 49152), ('sm_100f', 49152), ('sm_90a', 232448),
                             ('sm_120a', 101376)]:
            self.assertEqual(self.figures(module(f'.shared .b8 s[{most}];', target=target)), [])
            self.assertEqual(self.figures(module(f'.shared .b8 s[{most + 1}];', target=target)),
                             [('error', f'{most + 1:,}', f'{most:,}')])

    def test_a_kernel_answers_for_its_callees_but_not_for_other_arrays(self):
        before = ('.shared .b8 idle[40000]; .extern .shared .b8 pool[];\n'
                  '.func f() { .shared .b8 t[30000]; st.shared.u8 [t], 1; ret; }\n')
        own = '.shared .b8 s[20000]; st.shared.u8 [s], 1; st.shared.u8 [pool], 1;'
        self.assertEqual(self.figures(module(own, before=before)), [])
        self.assertEqual(self.figures(module(own + 'call f;', before=before)),
                         [('error', '50,000', '49,152')])

    def test_parameters_by_version_and_target(self):
        for version, target, most in [('8.0', 'sm_80', 4352), ('8.1', 'sm_60', 4352),
                                      ('8.1', 'sm_70', 32764)]:
            for size in most, most + 1:
                text = module('', version=version, target=target).replace(
                    'k()', f'k(.param .b8 c, .param .align 8 .b8 a[{size - 8}])')
                self.assertEqual(self.figures(text),
                                 [('error', f'{size:,}', f'{most:,}')] * (size > most))

    def test_a_later_version_may_allow_more(self):
        self.assertEqual(self.found(module('.shared .b8 s[50000];', version='10.1')),
                         ['warning resource-limit'])
