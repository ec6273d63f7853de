"""Stopping, threads, forks and the end of the process. A count of 24 rows or more takes an hour."""

import signal
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import PATIENCE, finish, run, start, threads_now, units_in

import nqueens

ENDLESS = ["count(26)", "list(nqueens.count_each([26]))", "by_square(24)", "sample(24)",
           "solutions(28, skip=10**15, limit=1)", "next(nqueens.iter_solutions(28, skip=10**15))"]


@pytest.mark.parametrize("call", [*ENDLESS, "read_boards(f'/dev/fd/{os.pipe()[0]}')"])
def test_ctrl_c_raises_and_leaves_the_package_working(call):
    assert run(f"""
        import numpy, os, signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        try:
            {call if "nqueens" in call else "nqueens." + call}
        except KeyboardInterrupt:
            print(nqueens.count(12))""") == "14200\n"


def test_ctrl_c_keeps_the_ledger(tmp_path):
    ledger = tmp_path / "20.ledger"
    process = start(f"""
        import signal, time
        signal.signal(signal.SIGINT, signal.default_int_handler)
        def report(progress):
            if progress.fraction > 0.1: print(flush=True)
        try:
            nqueens.count(20, ledger="{ledger}", progress=report, threads=1)
        except KeyboardInterrupt:
            print("stopped")""")
    process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert "stopped" in finish(process)
    kept = ledger.read_text()
    assert units_in(ledger) > 0
    assert nqueens.count(20, ledger=ledger) == 39029188884
    assert ledger.read_text().startswith(kept) and ledger.read_text() != kept


@pytest.mark.parametrize("call", ENDLESS)
def test_a_time_limit_raises(call):
    call = call.replace(")", ", time_limit='200ms')", 1)
    with pytest.raises(TimeoutError, match="time limit of 0.2 s"):
        eval(call, {**vars(nqueens), "nqueens": nqueens})


def test_a_time_limit_ends_a_huge_solution():
    with pytest.raises(TimeoutError):
        nqueens.solve(10**8, time_limit=0.001)


def test_a_time_limit_ends_a_list_that_keeps_coming():
    with pytest.raises(TimeoutError):
        for _ in nqueens.iter_solutions(22, time_limit=0.3):
            pass


def test_a_time_limit_stops_the_work_while_the_caller_is_away_and_keeps_what_was_done(tmp_path):
    before = threads_now()
    counts = nqueens.count_each([8, 9, 26], time_limit=1, results=tmp_path / "done.jsonl")
    assert next(counts) == 92
    assert any(time.sleep(0.1) or threads_now() <= before for _ in range(10 * PATIENCE))
    assert next(counts) == 352
    with pytest.raises(TimeoutError, match="done.jsonl"):
        next(counts)


def test_a_time_limit_ends_the_reading_of_lines_that_hold_no_board():
    with subprocess.Popen(["yes", "# a comment"], stdout=subprocess.PIPE) as endless:
        with pytest.raises(TimeoutError):
            nqueens.read_boards(f"/dev/fd/{endless.stdout.fileno()}", time_limit=0.2)


def test_a_ledger_is_free_again_while_the_error_is_held(tmp_path):
    errors = []
    for _ in range(2):
        with pytest.raises(TimeoutError, match="resumes from .*24.ledger") as caught:
            nqueens.count(24, ledger=tmp_path / "24.ledger", time_limit=0.2)
        errors.append(caught)


def test_progress_comes_on_the_calling_thread_which_may_count():
    seen = []

    def report(progress):
        seen.append((threading.current_thread(), nqueens.count(8), progress))

    assert nqueens.count(17, progress=report, method="backtrack") == 95815104
    assert {(thread, count) for thread, count, _ in seen} == {(threading.current_thread(), 92)}
    fractions = [progress.fraction for *_, progress in seen]
    assert fractions == sorted(fractions) and 0 < fractions[-1] <= 1


@pytest.mark.parametrize("kind", [ValueError, KeyError, StopIteration, SystemExit])
@pytest.mark.parametrize("function", [nqueens.count, nqueens.by_square, nqueens.sample])
def test_an_error_of_the_callback_stops_the_work_and_reaches_the_caller(function, kind):
    error = kind("mine")

    def fail(_):
        raise error

    with pytest.raises(kind) as caught:
        function(24, progress=fail)
    assert caught.value is error


def test_two_threads_count_at_once():
    both_counting = threading.Barrier(2, timeout=PATIENCE)

    def count_to_the_meeting(n):
        def meet(_):
            both_counting.wait()
            raise InterruptedError

        with pytest.raises(InterruptedError):
            nqueens.count(n, progress=meet)
        return [nqueens.count(size) for size in (8, 12, 14) * 20]

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(count_to_the_meeting, [24, 25])) == [[92, 14200, 365596] * 20] * 2


def test_work_releases_the_gil():
    # With this interval, the other thread runs only if the count lets it.
    assert run("""
        import signal, sys, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.setswitchinterval(1000)
        counting = threading.Event()
        threading.Thread(target=lambda: (counting.wait(), signal.raise_signal(2))).start()
        try:
            counting.set()
            nqueens.count(26)
        except KeyboardInterrupt:
            print("ran")""") == "ran\n"


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_a_pool_counts_after_its_parent_has(method):
    assert run(f"""
        import multiprocessing
        nqueens.count(14, threads=3)
        with multiprocessing.get_context("{method}").Pool(2) as pool:
            print(pool.map(nqueens.count, [14, nqueens.Board(8, [(0, 0)])]))
            try:
                pool.apply(nqueens.count, [99])
            except ValueError as error:
                print("99 rows" in str(error))""") == "[365596, 4]\nTrue\n"


def test_a_child_of_a_running_iterator_counts_alone_and_cannot_take_it_over(tmp_path):
    assert run(f"""
        import json, os, warnings
        warnings.simplefilter("ignore", DeprecationWarning)
        arrays, other = nqueens.iter_solutions(14, threads=3), nqueens.count_each([8, 26])
        rows = len(next(arrays)), next(other)
        if os.fork() == 0:
            print(*nqueens.count_each([17], threads=3, results="{tmp_path}/r", method="backtrack"))
            print(json.loads(open("{tmp_path}/r").readlines()[1])["threads"])
            try:
                next(arrays)
            except ValueError as error:
                print("fork" in str(error))
        else:
            print(os.wait()[1], rows[0] + sum(map(len, arrays)))""") == (
        "95815104\n1\nTrue\n0 365596\n")


@pytest.mark.parametrize("program", [
    "arrays = nqueens.iter_solutions(20); next(arrays)",
    "counts = nqueens.count_each([8, 26]); next(counts); counts = [counts]; counts += [counts]",
    "aside(lambda: nqueens.count(26, progress=bool))",
    "import numpy; rows = numpy.arange(2 * 10**6); aside(lambda: nqueens.check(rows))",
    "aside(lambda: nqueens.count(11)); aside(lambda: nqueens.check(nqueens.Board(8)))"])
def test_the_process_may_end_amid_work(program):
    for _ in range(3):
        assert run(f"""
            import threading, time
            def again(work):
                while True: work()
            def aside(work):
                threading.Thread(target=again, args=[work], daemon=True).start()
            {program}
            time.sleep(0.1)
            print("end")""") == "end\n"
