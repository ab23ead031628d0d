//! `--help`

tetrobench_locale::messages! {
    about()
        "Benchmark, stress and judge solutions of BOJ 14500: the largest sum under one tetromino"
        "백준 14500번 「테트로미노」의 풀이를 채점하고, 속도를 비교하고, 테스트 데이터를 만듭니다";
    exit_codes()
        "Exit codes: 0 all is well; 1 a contestant is wrong or rejected; 2 bad usage, bad input or an I/O error."
        "종료 코드: 0은 정상, 1은 틀렸거나 통과하지 못한 풀이가 있을 때, 2는 사용법, 입력 또는 입출력에 문제가 있을 때입니다.";
    examples(lines) "Examples:\n{lines}" "예시:\n{lines}";
    language_of_messages()
        "The language of messages [default: the system's]"
        "메시지의 언어 [기본값: 시스템 언어]";
    format() "How to print the results" "결과를 출력할 형식";
    strict()
        "Accept only what the judge would send: its limits, single spaces, LF"
        "채점 서버가 보내는 그대로의 입력만 받습니다(문제의 제한, 공백 한 칸, LF)";

    grids_heading() "Generated grids" "생성할 격자";
    family()
        "Kinds of grid, as `list` describes them, or all [default: uniform]"
        "격자의 종류. `list`에서 볼 수 있고, all은 모든 종류입니다 [기본값: uniform]";
    size()
        "Rows x columns, or one number for a square [default: 500x500]"
        "행x열. 정사각형이면 수 하나만 써도 됩니다 [기본값: 500x500]";
    min() "The smallest value of a cell [default: 1]" "칸의 최솟값 [기본값: 1]";
    max() "The largest value of a cell [default: 1000]" "칸의 최댓값 [기본값: 1000]";
    constraints_heading() "Your problem's limits" "문제의 제한";
    max_side() "The largest number of rows or columns [default: 500]" "행과 열의 최대 개수 [기본값: 500]";
    suite_max_side()
        "Keep the suite within this many rows and columns, as --max keeps its values [default: 500]"
        "케이스 모음의 행과 열을 이 개수 이하로 맞춥니다. 값은 --max로 맞춥니다 [기본값: 500]";
    grid_seed()
        "A seed gives the same grid on every machine and in every release"
        "시드가 같으면 어느 컴퓨터, 어느 버전에서나 같은 격자가 나옵니다";

    programs_heading() "Building and running a program" "프로그램의 빌드와 실행";
    lang()
        "The language or dialect, as `list` names it [default: by extension]"
        "언어 또는 표준. 이름은 `list`에서 볼 수 있습니다 [기본값: 확장자에 따라]";
    time_limit()
        "CPU time for one case [default: the judge's, by language]"
        "케이스 하나의 CPU 시간 제한 [기본값: 채점 서버의 언어별 제한]";
    memory_limit()
        "Peak resident memory [default: the judge's, by language]"
        "최대 메모리 사용량 [기본값: 채점 서버의 언어별 제한]";

    compare()
        "Cross-check the solvers and your own code, then time them serially and with rayon"
        "내장 풀이와 내 코드의 답을 검사한 뒤, 단일 스레드와 rayon으로 속도를 잽니다";
    compare_paths()
        "Grid files, folders or zips of tests, or - for stdin [default: 32 generated grids]"
        "격자 파일, 또는 테스트가 든 폴더나 zip 파일. 표준 입력은 -로 씁니다 [기본값: 격자 32개를 생성]";
    solvers()
        "Strategies, as `list` describes them; classic for the usual four, or none. Name one twice to see the noise [default: all the right ones]"
        "`list`에 나오는 내장 풀이. 흔히 쓰는 네 가지는 classic, 모두 빼려면 none. 같은 이름을 두 번 쓰면 측정 오차를 볼 수 있습니다 [기본값: 올바른 풀이 전부]";
    thread_counts()
        "1 is the plain serial call; more means rayon [default: 1, and RAYON_NUM_THREADS or all cores]"
        "1이면 단일 스레드, 그보다 크면 rayon [기본값: 1, 그리고 RAYON_NUM_THREADS 또는 전체 코어 수]";
    function()
        "Race the `solve` function of this C, C++, Rust, Python or Java file beside the solvers. May be repeated"
        "C, C++, Rust, Python, Java 파일의 `solve` 함수를 내장 풀이와 함께 측정합니다. 여러 번 쓸 수 있습니다";
    program()
        "Race this executable, source file or folder of them, as whole processes. May be repeated"
        "실행 파일, 소스 파일 또는 그 폴더를 프로세스 단위로 측정합니다. 여러 번 쓸 수 있습니다";
    build()
        "Build C, C++ or Rust with this compiler or these flags. Repeat it to race builds against each other"
        "C, C++, Rust 파일을 이 컴파일러나 플래그로 빌드합니다. 여러 번 쓰면 빌드끼리 비교합니다";
    baseline()
        "Make every ratio relative to this solver, function or program. git:REV is your file as it was at that revision"
        "모든 배율의 기준으로 삼을 내장 풀이, 함수 또는 프로그램. git:REV는 그 리비전 시점의 같은 파일입니다";
    max_slowdown()
        "Exit 0 only if your code is shown to be at most this much slower than the baseline, 1 if it is slower, and 2 if that cannot be told in 16 times the budget"
        "내 코드가 기준보다 이 비율(%) 넘게 느리지 않음이 확인되면 종료 코드 0, 더 느리면 1, 주어진 시간의 16배를 재고도 알 수 없으면 2로 끝냅니다";
    reading_the_table()
        "Reading the table:\n  #         The rank in its column: one more than the number that are surely over 3% faster\n  ±         A 95% interval. A serial time leaves out the wait for a core\n  memory    The most that one search holds beside the grid\n  speed-up  The serial time over the time under rayon\n  limit     The gain from a whole search on every thread at once, which is what these cores give now\n  at most   Where too few cores are free: a bound on the speed-up, and the work that splitting adds"
        "표 읽는 법:\n  #          그 열에서의 순위. 확실히 3% 넘게 빠른 것의 개수에 1을 더한 값입니다\n  ±          95% 신뢰 구간. 단일 스레드의 시간은 코어를 기다린 시간을 뺀 값입니다\n  메모리     탐색 한 번이 격자 말고 따로 쓰는 양의 최댓값\n  속도 향상  단일 스레드의 시간을 rayon의 시간으로 나눈 값\n  한계       스레드마다 격자 하나씩을 동시에 탐색할 때의 속도 향상. 지금 이 코어들로 낼 수 있는 값입니다\n  최대       코어가 모자라 재지 못한 속도 향상의 상한과, 격자를 나누느라 늘어나는 일의 양";
    check_only() "Cross-check the answers, and time nothing" "답만 검사하고 시간은 재지 않습니다";
    timing_heading() "Timing" "시간 측정";
    warmup() "Untimed runs of each contestant" "시간을 재기 전에 미리 실행할 횟수";
    runs() "Exactly this many timed runs of each contestant" "풀이마다 정확히 이 횟수만큼 잽니다";
    min_runs()
        "At least this many runs, even past the budget [default: 10]"
        "주어진 시간을 넘기더라도 최소 이 횟수만큼 잽니다 [기본값: 10]";
    max_runs() "At most this many runs [default: 1000]" "최대 이 횟수만큼 잽니다 [기본값: 1000]";
    time_budget()
        "Time for each grid, shared by the contestants [default: 3; 6 with your own code and no gate; 20 in all for many grids]"
        "격자 하나에 쓸 시간. 풀이들이 나누어 씁니다 [기본값: 3. 내 코드가 있고 --max-slowdown이 없으면 6, 격자가 많으면 모두 합쳐 20]";

    report() "Draw a saved run of `compare` again, in any format" "저장해 둔 `compare` 결과를 원하는 형식으로 다시 출력합니다";
    saved_run() "What `compare --format json` printed, or - for stdin. Several runs are set side by side" "`compare --format json`의 출력을 저장한 파일. 표준 입력은 -로 씁니다. 여러 개를 주면 나란히 비교합니다";

    generate()
        "Print a seeded grid, or write grids and their answers to a folder"
        "시드로 격자를 만들어 출력하거나, 정답과 함께 폴더에 저장합니다";
    out()
        "Write NAME.in and NAME.out here, instead of one grid to stdout. A suite can go into a .zip"
        "화면에 출력하는 대신 이 폴더에 NAME.in과 NAME.out을 씁니다. 케이스 모음은 .zip으로도 쓸 수 있습니다";
    count()
        "How many grids of each family and size, from consecutive seeds"
        "종류와 크기마다 만들 격자의 수. 시드는 하나씩 늘어납니다";
    suite()
        "A fixed set of cases that expose wrong and slow solutions: thorough, or as few as will do"
        "틀린 풀이와 느린 풀이를 걸러 내는 고정된 케이스 모음. stress는 꼼꼼하고, compact는 수가 적습니다";
    layout()
        "pairs, the default: NAME.in and NAME.out. icpc: a problem package, which DOMjudge imports as a .zip"
        "pairs(기본)는 NAME.in과 NAME.out, icpc는 문제 패키지입니다. DOMjudge에는 .zip으로 올립니다";
    force() "Overwrite files that exist with other contents" "내용이 다른 파일이 이미 있어도 덮어씁니다";

    audit()
        "Say which known mistakes would pass a set of tests, and what is wrong with its files"
        "테스트 데이터가 걸러 내지 못하는 실수와 파일의 문제점을 알려 줍니다";
    audited() "Folders or zips of tests, audited as one set" "테스트가 든 폴더나 zip 파일. 여러 개를 주면 한 묶음으로 봅니다";
    fill()
        "Write here the few cases that close the gaps, and the missing answers. Nothing is overwritten"
        "빈틈을 메우는 케이스와 빠진 정답을 이 폴더에 씁니다. 기존 파일은 덮어쓰지 않습니다";

    solve() "Print the answer for one grid" "격자 하나의 정답을 출력합니다";
    grid_file() "A grid file, or - for stdin" "격자 파일. 표준 입력은 -로 씁니다";
    strategy() "The strategy, as `list` describes it" "`list`에 나오는 내장 풀이";
    thread_count()
        "1 is the plain serial call; more means rayon [default: all cores where that pays, else 1]"
        "1이면 단일 스레드, 그보다 크면 rayon [기본값: 이득이 있으면 전체 코어 수, 아니면 1]";
    show() "Also draw the best placement" "합이 가장 큰 배치도 그려서 보여 줍니다";

    judge()
        "Test your own solution, shrink a counterexample and name the mistake"
        "내 풀이를 채점해 작은 반례와 틀린 이유를 알려 줍니다";
    no_sandbox()
        "The program runs with your rights. This is no sandbox."
        "프로그램은 내 권한으로 실행됩니다. 샌드박스가 아닙니다.";
    files()
        "Source in any language that `list` shows, or an executable. Several files or a folder give one table"
        "`list`에 나오는 언어의 소스 파일 또는 실행 파일. 여러 파일이나 폴더를 주면 표 하나로 보여 줍니다";
    command() "Any other program and its arguments, run with no shell" "그 밖의 프로그램과 인자. 셸을 거치지 않고 실행합니다";
    quick() "Stop after the small cases" "작은 케이스까지만 채점합니다";
    watch() "Judge again each time that the file is saved" "파일을 저장할 때마다 다시 채점합니다";
    suggest()
        "Search for a small edit with which it passes. Your file is never changed"
        "통과하게 만드는 작은 수정을 찾아 줍니다. 파일은 고치지 않습니다";
    jobs() "How many cases run at once [default: all cores]" "동시에 실행할 케이스 수 [기본값: 전체 코어 수]";
    case_seed() "The seed of the random cases" "무작위 케이스의 시드";
    cases()
        "Run the tests in this folder or zip instead of the built-in cases"
        "내장 케이스 대신 이 폴더나 zip 파일의 테스트로 채점합니다";
    save() "Keep the counterexample here, as NAME.in and NAME.out" "반례를 이 폴더에 NAME.in과 NAME.out으로 저장합니다";

    list() "Describe the solvers, the families of grids, the known mistakes and the languages" "내장 풀이, 격자의 종류, 알려진 실수, 지원하는 언어를 보여 줍니다";
    completions() "Print a completion script for a shell" "셸의 자동 완성 스크립트를 출력합니다";
    shell() "The shell that will load the script" "스크립트를 쓸 셸";
}
