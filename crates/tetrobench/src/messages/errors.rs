//! Why a command cannot go on. Each names the cause and, where there is one, the remedy.

tetrobench_locale::messages! {
    min_above_max(min, max)
        "--min {min} is above --max {max}; give both, the smaller first"
        "--min 값({min})이 --max 값({max})보다 큽니다. 두 값을 모두 지정해 주세요";
    min_runs_above_max(min, max)
        "--min-runs {min} is above --max-runs {max}"
        "--min-runs 값({min})이 --max-runs 값({max})보다 큽니다";
    not_enough_memory(size)
        "not enough memory for a {size} grid; try a smaller --size"
        "{size} 격자를 다루기에는 메모리가 부족합니다. --size 값을 줄여 보세요";
    expected_seconds()
        "expected seconds from 0.001 to 86400, such as 2 or 0.5"
        "0.001에서 86400 사이의 초를 적어 주세요(예: 2, 0.5)";
    expected_size()
        "expected rows x columns, such as 500x500, or one number for a square"
        "500x500처럼 행x열로 적거나, 정사각형이면 수 하나만 적어 주세요";
    expected_percent()
        "expected a percentage of 0 or more, such as 5"
        "0 이상의 백분율을 적어 주세요(예: 5)";
    expected_build()
        "expected a compiler, flags or both, with every quote closed, such as 'clang++ -O3'"
        "'clang++ -O3'처럼 컴파일러나 플래그를 적고, 따옴표는 모두 닫아 주세요";
    expected_whole(low, high)
        "expected a whole number in {low}..={high}"
        "{low} 이상 {high} 이하의 정수를 적어 주세요";

    none_among_solvers()
        "--solver none cannot stand beside other names"
        "--solver none은 다른 이름과 함께 쓸 수 없습니다";
    nothing_to_compare()
        "--solver none leaves nothing to compare; add --function FILE or --program FILE"
        "--solver none을 쓰면 비교할 것이 없습니다. --function 또는 --program 옵션으로 파일을 지정해 주세요";
    unknown_baseline(name)
        "--baseline {name} is no solver, and no file given to --function or --program"
        "--baseline {name}: 내장 풀이의 이름도, --function이나 --program에 지정한 파일도 아닙니다";
    ambiguous_baseline(name, names)
        "--baseline {name} fits more than one row; give one of {names}"
        "--baseline {name}: 해당하는 행이 여러 개입니다. 다음 중 하나를 적어 주세요: {names}";
    revision_takes_one_file(revision)
        "--baseline git:{revision} takes exactly one --function or --program, and at most one --build"
        "--baseline git:{revision}: --function이나 --program으로 파일을 하나만 지정하고, --build도 하나까지만 써 주세요";
    not_in_repository(file, words)
        "--baseline git:REV needs {file} to be in a git repository. git says: {words}"
        "--baseline git:REV를 쓰려면 파일({file})이 git 저장소 안에 있어야 합니다. git의 메시지: {words}";
    unknown_revision(revision)
        "--baseline git:{revision}: the repository has no such commit, branch or tag"
        "--baseline git:{revision}: 저장소에 그런 커밋, 브랜치, 태그가 없습니다";
    shallow_clone(revision)
        "--baseline git:{revision}: this shallow clone lacks that revision; run `git fetch --unshallow`, or set `fetch-depth: 0` in GitHub Actions"
        "--baseline git:{revision}: 얕은 클론이라 그 리비전이 없습니다. `git fetch --unshallow`를 실행하거나 GitHub Actions에서 `fetch-depth: 0`을 설정해 주세요";
    not_at_revision(file, revision)
        "{file} did not exist at {revision}. Name a revision that has it, or pass an older copy as `--baseline FILE`"
        "{revision} 시점에는 이 파일({file})이 없었습니다. 이 파일이 있는 리비전을 지정하거나, 예전 사본을 `--baseline 파일`로 지정해 주세요";
    outside_repository(file, revision)
        "--baseline git:{revision}: cannot get the old {file}, because it is a link that leads out of the repository"
        "--baseline git:{revision}: 저장소 밖을 가리키는 링크여서 예전 파일({file})을 가져올 수 없습니다";
    only_today(file, revision)
        "--baseline git:{revision}: the baseline would use today's {file}, because that revision lacks it, or because a path leads back into the work tree. Commit it, and give its path from the file that uses it; or, if both sides are to share it, keep it outside the repository"
        "--baseline git:{revision}: 기준이 지금의 파일({file})을 쓰게 됩니다. 그 리비전에 없는 파일이거나, 경로가 작업 트리를 가리킵니다. 파일을 커밋하고, 그 파일을 쓰는 파일에서 본 상대 경로로 적어 주세요. 양쪽이 함께 쓸 파일이라면 저장소 밖에 두세요";
    lost_submodule(file, submodule, revision)
        "--baseline git:{revision}: cannot get the old {file}, because the submodule {submodule} lacks the commit that it had then. Fetch its history: run `git fetch` in it, with `--unshallow` if it is shallow, or set `fetch-depth: 0` in GitHub Actions"
        "--baseline git:{revision}: 서브모듈({submodule})에 그때의 커밋이 없어 예전 파일({file})을 가져올 수 없습니다. 서브모듈에서 `git fetch`를 실행하거나(얕은 클론이면 `--unshallow`도 붙입니다), GitHub Actions에서 `fetch-depth: 0`을 설정해 주세요";
    git_failed(revision) "git cannot write out {revision}" "git이 리비전({revision})의 파일을 꺼내지 못했습니다";
    cannot_get(files) "cannot get {files}" "가져올 수 없는 파일({files})";
    build_suits_no_file(build)
        "--build {build} suits no file given to --function or --program; C takes gcc or clang, C++ g++ or clang++, and Rust rustc"
        "--build {build}: --function이나 --program에 지정한 파일 중에 맞는 것이 없습니다. C는 gcc나 clang, C++는 g++나 clang++, Rust는 rustc로 빌드합니다";
    too_few_runs_to_gate(fewest)
        "--max-slowdown could never fail with under {fewest} runs; allow at least that many"
        "{fewest}회보다 적게 재면 --max-slowdown 검사가 실패할 수 없습니다. 횟수를 그 이상으로 늘려 주세요";
    run_too_large(megabytes)
        "it is over {megabytes} MB, which is more than `report` reads"
        "{megabytes} MB를 넘는 파일은 `report`로 읽을 수 없습니다";
    function_against_program()
        "--max-slowdown cannot hold a function against a whole program, whose time includes starting and reading"
        "프로그램의 시간에는 시작과 입력 읽기가 들어 있어서, --max-slowdown으로 함수와 견줄 수 없습니다";
    nothing_to_gate()
        "--max-slowdown needs a --function or --program besides the baseline"
        "--max-slowdown 옵션을 쓰려면 기준 외에 --function 또는 --program이 하나 더 있어야 합니다";

    stdout_takes_one_grid()
        "stdout takes one grid; add --out DIR to write several. One grid of 6 rows and 8 columns is --size 6x8"
        "화면에는 격자를 하나만 출력할 수 있습니다. 여러 개를 만들려면 --out 옵션으로 폴더를 지정해 주세요. 6행 8열 격자 하나는 --size 6x8로 씁니다";
    no_answer_pairs(files)
        "cannot tell which inputs these answers belong to: {files}. Give each its input's name, as in 1.in and 1.out"
        "다음 정답 파일이 어느 입력의 것인지 알 수 없습니다: {files}. 1.in과 1.out처럼 입력과 이름을 맞춰 주세요";
    needs_suite(flag) "{flag} works only with --suite" "{flag} 옵션은 --suite와 함께만 쓸 수 있습니다";
    max_for_suite(least, most) "with --suite, --max must be from {least} to {most}" "--suite와 함께 쓰는 --max 값은 {least} 이상 {most} 이하여야 합니다";
    would_overwrite(file)
        "{file} exists with other contents; pass --force to overwrite it, or choose another --out"
        "{file}: 내용이 다른 파일이 이미 있습니다. 덮어쓰려면 --force 옵션을 붙이고, 아니면 다른 --out 폴더를 골라 주세요";
    would_drop(zip, files)
        "{zip} has files that are no part of this suite, and replacing it would lose them: {files}. Nothing was written. Move the zip away, or choose another --out; --force deletes nothing"
        "{zip}: 이 케이스 모음에 없는 파일이 들어 있어, 덮어쓰면 사라집니다: {files}. 아무것도 쓰지 않았습니다. zip 파일을 다른 곳으로 옮기거나 다른 --out 경로를 골라 주세요. --force는 파일을 지우지 않습니다";
    in_the_way(files)
        "these files are in the way, because they seem to be left from another suite, or break the limits: {files}. Nothing was written. Remove them, each input with its answer and description, or choose another --out; --force deletes nothing"
        "다른 케이스 모음의 것으로 보이거나 제한을 벗어난 파일이 있어 아무것도 쓰지 않았습니다: {files}. 이 파일들을 딸린 정답, 설명 파일과 함께 지우거나 다른 --out 폴더를 골라 주세요. --force는 파일을 지우지 않습니다";
    cannot_make_folder(folder) "cannot make the folder {folder}" "폴더를 만들 수 없습니다({folder})";
    cannot_write(file) "cannot write {file}" "파일을 쓸 수 없습니다({file})";
    cannot_write_stdout() "cannot write to standard output" "표준 출력에 쓸 수 없습니다";

    program_for_grid()
        "it is a program, not a grid; use `judge FILE` or `compare --program FILE`"
        "격자가 아니라 프로그램입니다. `judge 파일` 또는 `compare --program 파일` 형태로 실행해 주세요";
    folder_for_grid() "it is a folder; name one grid file" "폴더입니다. 격자 파일 하나를 지정해 주세요";
    stdin_twice() "`-` is given twice, but stdin holds one grid" "표준 입력(`-`)은 한 번만 쓸 수 있습니다";
    no_inputs(set)
        "{set}: found no inputs, such as 1.in, in/1.txt or input1.txt; `tetrobench generate --out DIR` makes some"
        "{set}: 1.in, in/1.txt, input1.txt 같은 입력 파일이 없습니다. `tetrobench generate --out 폴더` 명령으로 만들 수 있습니다";
    ambiguous_pairing(files)
        "cannot tell which answer belongs to which input among {files}; rename or remove some of them"
        "어느 정답이 어느 입력의 것인지 알 수 없습니다: {files}. 일부의 이름을 바꾸거나 지워 주세요";
    bad_zip() "cannot unpack it; if another tool can, give the folder instead" "압축을 풀 수 없습니다. 다른 도구로 풀린다면 그 폴더를 지정해 주세요";
    name_twice(file)
        "it has two files named {file}, and a judge could use either; make the zip again with only one"
        "이름이 같은 파일({file})이 두 개 있어 채점 서버가 어느 쪽을 쓸지 알 수 없습니다. 하나만 넣어 다시 압축해 주세요";
    zip_too_large(megabytes)
        "it unpacks to over {megabytes} MB; unpack it, and give the folder instead"
        "압축을 풀면 {megabytes} MB를 넘습니다. 직접 푼 뒤 그 폴더를 지정해 주세요";
    fill_takes_a_folder() "--fill cannot add to a zip; give it a folder" "--fill 옵션으로 zip 파일에 쓸 수는 없습니다. 폴더를 지정해 주세요";
    fill_among_samples(folder)
        "--fill {folder}: new cases would be published with the samples; name the folder of secret tests, or the whole set"
        "--fill {folder}: 새 케이스가 예제와 함께 공개됩니다. 비공개 테스트 폴더나 테스트 전체가 든 폴더를 지정해 주세요";
    wrong_stored_answer(complaint)
        "{complaint}; correct or remove that file"
        "{complaint}. 그 파일을 고치거나 지워 주세요";
    outside_limits(case, limits)
        "{case}: the grid is outside the judge's limits ({limits}); remove it, or run it with `compare --check-only --program FILE`"
        "{case}: 문제의 제한({limits})을 벗어난 격자입니다. 이 파일을 빼거나 `compare --check-only --program 파일` 명령으로 실행해 주세요";

    cannot_run(file) "cannot run {file}" "실행할 수 없습니다({file})";
    own_executable_lost() "cannot find the tetrobench executable" "tetrobench 실행 파일을 찾을 수 없습니다";
    no_solutions(folder)
        "{folder}: the folder has no source files in a language that `tetrobench list` shows"
        "{folder}: 지원하는 언어의 소스 파일이 없습니다. 언어는 `tetrobench list`에서 볼 수 있습니다";
    command_without_dashes(word)
        "{word} is no file; put `--` before a command, as in `judge -- python3 main.py`"
        "{word}: 그런 파일이 없습니다. 명령을 실행하려면 `judge -- python3 main.py`처럼 앞에 `--`를 붙여 주세요";
    watch_takes_one_file() "--watch takes one file" "--watch 옵션에는 파일을 하나만 지정할 수 있습니다";
    watch_format()
        "--watch prints as it goes, which CSV and HTML cannot; use table, markdown or json"
        "--watch 옵션은 CSV나 HTML 형식과 함께 쓸 수 없습니다. table, markdown, json 중에서 골라 주세요";
}
