"""Runs Check suites and folders of Python tests, and ends with one line that counts them all.

usage: run.py SUITE_OR_FOLDER...
"""
import os
import re
import subprocess
import sys
import unittest
from collections import Counter


class CountingResult(unittest.TextTestResult):
    passed = 0

    def addSuccess(self, test):
        super().addSuccess(test)
        self.passed += 1


def run_folder(folder):
    tests = unittest.TestLoader().discover(folder)
    result = unittest.TextTestRunner(sys.stdout, resultclass=CountingResult).run(tests)
    # A test counts once, however many of its subtests fail.
    failed = {getattr(test, 'test_case', test).id() for test, _ in result.failures + result.errors}
    return Counter(passed=result.passed, failed=len(failed) + len(result.unexpectedSuccesses),
                   skipped=len(result.skipped) + len(result.expectedFailures))


def run_suite(program):
    done = subprocess.run([program], stdout=subprocess.PIPE, text=True, errors='replace',
                          env=dict(os.environ, CK_VERBOSITY='normal'))
    print(done.stdout, end='', flush=True)
    totals = re.search(r'Checks: (\d+), Failures: (\d+), Errors: (\d+)', done.stdout)
    if not totals:
        return Counter(failed=1)
    checks, failures, errors = map(int, totals.groups())
    # A sanitizer can fail a suite after its last test.
    return Counter(passed=checks - failures - errors,
                   failed=failures + errors or int(done.returncode != 0))


def main(paths):
    total = Counter()
    for path in paths:
        total += run_folder(path) if os.path.isdir(path) else run_suite(path)
    skipped = f", {total['skipped']} skipped" if total['skipped'] else ''
    print(f"{total['passed']} passed, {total['failed']} failed{skipped}")
    return 1 if total['failed'] or not total else 0


if __name__ == '__main__':
    sys.exit(main(sys.argv[1:]))
