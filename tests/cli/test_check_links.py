"""`ptxdiff check` on several files: symbols that are defined twice or never."""
from reports import InFolder, report, run
from test_check import LEGACY, module

HELPER = '.visible .func helper() { ret; }\n'
NEEDS_HELPER = '.extern .func helper();\n'


class Files(InFolder):
    def check(self, *arguments, status=0, **texts):
        for name, text in texts.items():
            self.write(f'm/{name}.ptx', text)
        return report('check', '--no-ptxas', *arguments or ['m'], cwd=self.folder, status=status)

    def rows(self, *arguments, **texts):
        return [(p['id'], p['module'], p['line'])
                for p in self.check(*arguments, **texts)['problems']]


class Operands(Files):
    def test_each_file_keeps_its_own_problems(self):
        data = self.check('m/a.ptx', 'm/b.ptx', '--target', 'sm_50', a=module(''), b=module(''),
                          status=1)
        self.assertEqual([p['module'] for p in data['problems']], ['m/a.ptx', 'm/b.ptx'])
        self.assertEqual((data['path'], data['paths']), ('m/a.ptx', ['m/a.ptx', 'm/b.ptx']))

    def test_a_file_that_is_named_twice_counts_once(self):
        self.assertEqual(len(self.check('m', './m/a.ptx', a=module(''))['modules']), 1)

    def test_what_is_left_out_is_named(self):
        self.write('m/k.cu', '__global__ void k() {}\n')
        self.write('m/notes.txt', 'Nothing.\n')
        data = self.check('m', '--arch', 'sm_80', a=module(''), b=module('', target='sm_80'))
        self.assertEqual([row['name'] for row in data['modules']], ['m/b.ptx'])
        self.assertRegex('\n'.join(data['notes']), r'PTX: m/k.cu.\n.*--arch: m/a.ptx.')

    def test_no_ptx_or_a_damaged_file_is_bad_input(self):
        self.write('m/notes.txt', 'Nothing.\n')
        self.assert_refused(run('check', 'm', cwd=self.folder), 'm: no PTX to check')
        self.write('m/a.ptx', module('') + '.entry {')
        self.assert_refused(run('check', 'm', cwd=self.folder), 'm/a.ptx:')


class Twice(Files):
    def in_two_programs(self, definition, target='sm_75'):
        return self.rows(a=module('', '__raygen__r', before=definition),
                         b=module('', '__miss__m', before=definition, target=target))

    def test_both_places_are_named(self):
        self.assertEqual(self.in_two_programs(HELPER), [('defined-twice', 'm/b.ptx', 4)])
        self.assertIn('helper is also defined at m/a.ptx:4', self.check()['problems'][0]['message'])

    def test_a_variable_too(self):
        self.assertEqual(self.in_two_programs('.visible .global .b32 g;\n'),
                         [('defined-twice', 'm/b.ptx', 4)])

    def test_what_may_repeat(self):
        for definition in ['.weak .func helper() { ret; }', '.func helper() { ret; }',
                           '.common .global .b32 g;', '.visible .const .b8 params[8];',
                           '.visible .entry __closesthit__c() { ret; }']:
            with self.subTest(definition):
                self.assertEqual(self.in_two_programs(definition), [])

    def test_other_targets_whole_programs_and_legacy_optix_are_no_link(self):
        self.assertEqual(self.in_two_programs(HELPER, 'sm_80'), [])
        for before in HELPER, HELPER + LEGACY:
            text = module('', before=before)
            self.assertEqual(self.rows(a=text, b=text), [])

    def test_modules_that_serve_a_third_are_one_link(self):
        self.assertEqual(self.rows(a=module('', 'i', before=HELPER),
                                   b=module('', 'j', before=HELPER),
                                   c=module('call helper;', before=NEEDS_HELPER)),
                         [('defined-twice', 'm/b.ptx', 4)])


class Never(Files):
    def test_a_definition_serves_its_own_and_later_targets(self):
        caller = module('call helper;', before=NEEDS_HELPER)
        for target in 'sm_70', 'sm_75':
            library = module('', 'j', before=HELPER, target=target)
            self.assertEqual(self.rows(a=caller, b=library), [])
        [problem] = self.check(b=module('', 'j', before=HELPER, target='sm_80'))['problems']
        self.assertEqual(problem['message'],
                         'Nothing here defines helper for sm_75. '
                         'The definition in m/b.ptx is for sm_80.')

    def test_a_variable(self):
        user = module('st.global.u32 [g], 1;', before='.extern .global .b32 g;\n')
        self.assertEqual(self.rows(a=user), [('unresolved-call', 'm/a.ptx', 7)])
        self.assertEqual(self.rows(b=module('', 'j', before='.common .global .b32 g;')), [])

    def test_launch_parameters_and_dynamic_shared_memory_need_no_definition(self):
        self.assertEqual(self.rows(
            a=module('mov.u64 l, params;', '__miss__m', before='.extern .const .b64 params;'),
            b=module('mov.u64 l, pool;', before='.extern .shared .b8 pool[];')), [])
