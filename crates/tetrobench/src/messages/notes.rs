//! What is said on stderr beside the results.

tetrobench_locale::messages! {
    note_label() "note" "참고";
    error_label() "error" "오류";

    building() "building" "빌드 중";
    checking() "checking" "검사 중";
    timing() "timing" "측정 중";
    generating() "generating" "생성 중";
    judging() "judging" "채점 중";
    shrinking() "found a failure; shrinking it" "반례를 찾아 줄이는 중";
    probing() "looking for the cause" "원인을 찾는 중";
    finding_lines() "looking for the line" "원인이 되는 줄을 찾는 중";
    searching_edits() "trying small edits" "작은 수정을 시도하는 중";

    small_cases_passed(count)
        "{count} small cases passed; now the large ones"
        "작은 케이스 {count}개를 통과했습니다. 이제 큰 케이스를 실행합니다";
    too_slow_for_all(expected, total, seconds)
        "it is slow on each case, so only about {expected} of {total} small cases will run in {seconds} s, the most telling first"
        "케이스마다 오래 걸려서, {seconds}초 동안 작은 케이스 {total}개 중 {expected}개쯤만 오답을 잘 잡는 것부터 실행합니다";
    trying_pypy() "CPython is too slow; trying PyPy" "CPython으로는 시간 초과여서 PyPy로 다시 채점합니다";
    saved(file) "saved the counterexample as {file}" "반례를 저장했습니다: {file}";
    watching(file)
        "watching {file}; save it to judge it again, or press Ctrl-C"
        "파일({file})을 저장하면 다시 채점합니다. 끝내려면 Ctrl-C를 누르세요";
    saved_again(file) "{file} was saved; judging it again" "파일({file})이 바뀌어 다시 채점합니다";

    wrong_answer(solver, answer)
        "{solver} answers {answer}, which is wrong"
        "{solver} 풀이의 답({answer})은 오답입니다";
    written(cases, folder) "{cases} in {folder}" "{folder}에 {cases}를 저장했습니다";
    package_written(folder) "an ICPC problem package in {folder}" "{folder}에 ICPC 문제 패키지를 저장했습니다";
    package_name()
        "the package's name becomes the problem's short name, which may hold only a-z and 0-9; rename it before you upload it"
        "패키지 이름이 문제의 짧은 이름이 되므로 a-z와 0-9만 쓸 수 있습니다. 올리기 전에 이름을 바꿔 주세요";
    repeated_grids(repeated, all)
        "{repeated} of the {all} grids repeat another, because the seed changes little or nothing in such a grid"
        "격자 {all}개 중 {repeated}개는 다른 격자와 똑같습니다. 이런 격자는 시드를 바꿔도 거의 달라지지 않습니다";
    answers_checked(checked, cases) "checked the stored answers of {checked} of {cases}" "{cases} 중 {checked}개의 정답 파일을 검사했습니다";
    skipped_files(files) "skipped, as neither input nor answer: {files}" "입력도 정답도 아니어서 건너뛴 파일: {files}";
    unused_answers(files)
        "these answers were not checked, as each has no input, or is a second answer to one: {files}"
        "짝이 되는 입력이 없거나 다른 정답 파일이 우선해서 검사하지 않은 정답: {files}";
    names_not_utf8(set)
        "{set}: some file names are not UTF-8, so Korean words in them cannot mark an input or an answer. Korean Windows zips names in CP949. If tests are not found, use UTF-8 names, or names such as in/1.txt and out/1.txt"
        "{set}: UTF-8이 아닌 파일 이름이 있어 `입력`, `출력` 같은 낱말을 알아볼 수 없습니다. 한국어 Windows는 이름을 CP949로 압축합니다. 테스트를 찾지 못하면 이름을 UTF-8로 저장하거나 in/1.txt, out/1.txt처럼 바꿔 주세요";
    other_tests(files)
        "the folder also has tests that are no part of the suite, and they were left as they are: {files}"
        "이 폴더에 원래 있던 다른 테스트는 그대로 두었습니다: {files}";
    filled(tests, folder) "wrote {tests} in {folder}" "{folder} 폴더에 {tests}를 저장했습니다";
    nothing_to_fill(folder) "wrote nothing new in {folder}" "{folder} 폴더에 새로 저장한 파일이 없습니다";
    left_alone(file)
        "{file} exists with other contents, and was left as it is"
        "{file}: 내용이 다른 파일이 이미 있어 그대로 두었습니다";
    type_a_grid()
        "type or paste a grid, then press Ctrl-D (Ctrl-Z and Enter on Windows)"
        "격자를 입력하거나 붙여 넣은 뒤 Ctrl-D를 누르세요(Windows에서는 Ctrl-Z 다음 Enter)";
    grids_outside_limits()
        "some grids are outside the judge's limits, so a sound program may fail on them"
        "문제의 제한을 벗어난 격자가 있어 올바른 프로그램도 실패할 수 있습니다";
    renamed(file, old, revision)
        "{file} was called {old} at {revision}, so that file is the baseline"
        "{revision} 시점에는 이 파일({file})의 이름이 달랐으므로, 그때의 파일({old})을 기준으로 삼습니다";
    overrun(name, time)
        "{name} is slow, so its fewest runs will take about {time}; a smaller --size or --min-runs shortens that"
        "{name}: 느려서 최소 횟수만 재어도 {time}쯤 걸립니다. --size나 --min-runs 값을 줄이면 짧아집니다";
    many_grids(time)
        "even the fewest runs will take at least {time}; fewer solvers, --threads 1 or a smaller --min-runs shortens that"
        "최소 횟수만 재어도 {time} 넘게 걸립니다. 풀이를 줄이거나 --threads 1을 쓰거나 --min-runs 값을 줄이면 짧아집니다";
    openmp_is_off(name)
        "{name}: the judge's flags leave OpenMP off, so its pragmas do nothing; `--build -fopenmp` turns it on"
        "{name}: 채점 서버의 플래그에는 OpenMP가 없어 pragma가 무시됩니다. `--build -fopenmp`를 붙이면 켜집니다";
    parallel_policy_is_idle()
        "`std::execution::par` ran on one thread. GCC's library needs TBB for it: install that, and add `--build -ltbb`"
        "`std::execution::par`가 스레드 하나에서만 실행되었습니다. GCC의 라이브러리에는 TBB가 필요하니, 설치한 뒤 `--build -ltbb`를 붙여 주세요";
    debug_build()
        "this is a debug build, so its times mean little; use `cargo run --release`"
        "디버그 빌드여서 측정한 시간을 믿기 어렵습니다. `cargo run --release`로 실행해 주세요";
    skipped_in(folder, files) "{folder}: skipped {files}" "{folder}: {files}는 건너뛰었습니다";
}
