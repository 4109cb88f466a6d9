"""What the lessons on compiler flags claim is what nvcc does."""

import functools
import pathlib
import shutil
import subprocess
import tempfile
import unittest

SAMPLES = pathlib.Path(__file__).resolve().parents[2] / 'samples/causes'


@functools.cache
def build(flags='', sample='unrolling', stage='-ptx'):
    with tempfile.TemporaryDirectory() as folder:
        output = pathlib.Path(folder, 'out')
        subprocess.run(['nvcc', stage, '-DCOPIES=16', *flags.split(),
                        SAMPLES / sample / 'kernel.cu', '-o', output], check=True)
        return output.read_bytes()


@unittest.skipUnless(shutil.which('nvcc'), 'needs nvcc')
class Flags(unittest.TestCase):
    def test_flags_that_leave_no_trace(self):
        for flags in '-O0', '-O3', '-g', '-Xptxas -O0':
            self.assertEqual(build(flags), build(), flags)
        self.assertEqual(build('-Xcompiler -ffast-math', 'precise-math'), build('', 'precise-math'))

    def test_only_the_flag_of_ptxas_changes_the_machine_code(self):
        optimised = build(stage='-cubin')
        self.assertEqual(build('-O0', stage='-cubin'), optimised)
        self.assertGreater(len(build('-Xptxas -O0', stage='-cubin')), len(optimised) + 999)

    def test_the_flag_of_cicc_stops_unrolling_and_leaves_no_marker(self):
        ptx = build('-Xcicc -O0')
        self.assertLess(ptx.count(b'ld.'), build().count(b'ld.'))
        self.assertNotRegex(ptx, b'debug|O0')

    def test_a_debug_build_is_marked_unless_it_is_optimised(self):
        self.assertRegex(build('-G'), rb'(?s)\.target \w+, debug.*\.debug_info')
        self.assertEqual(build('-G -dopt=on'), build('-lineinfo'))

    def test_fast_math_is_more_than_its_three_flags(self):
        three = '--ftz=true --prec-div=false --prec-sqrt=false'
        self.assertIn(b'sin.approx', build('--use_fast_math', 'precise-math'))
        self.assertNotIn(b'sin.approx', build(three, 'precise-math'))
        self.assertIn(b'mul.f64', build('--use_fast_math -DRATE=0.1', 'double-precision'))
