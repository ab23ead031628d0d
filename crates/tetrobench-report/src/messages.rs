//! The headings and captions of reports.

use tetrobench_locale::{messages, tr, units};

messages! {
    warning_label() "warning" "경고";
    warning(doubt) "Warning: {doubt}." "경고: {doubt}.";
    see_warnings() "see the warnings" "경고 참고";
    solver() "solver" "풀이";
    program() "program" "프로그램";
    serial() "serial" "단일 스레드";
    rayon(threads) "rayon ×{threads}" "rayon ×{threads}";
    speed_up() "speed-up" "속도 향상";
    limit() "limit" "한계";
    at_most(gain) "at most {gain}" "최대 {gain}";
    with_rayon(gain, threads) "{gain} on {threads} threads" "스레드 {threads}개로 {gain}";
    with_rayon_and_limit(gain, threads, limit)
        "{gain} on {threads} threads (limit {limit})" "스레드 {threads}개로 {gain} (한계 {limit})";
    total() "total" "합계";
    slowest() "slowest grids" "가장 오래 걸린 격자";
    one_sum() "one sum" "합 하나의 시간";
    reason() "why" "이유";
    fixed() "fixed cost" "고정 비용";
    disturbed_cell() "cores busy" "코어 바쁨";
    ratio() "ratio" "배율";
    time() "time" "시간";
    start_and_read() "start and read" "시작과 읽기";
    after_the_input() "after the input" "입력 이후";
    memory() "memory" "메모리";
    over_bare_read() "× bare read" "읽기 대비";
    work() "work on the first grid" "첫 격자에서 한 일";
    thread_count(threads) "{threads} threads" "스레드 {threads}개";
    per_cell() "per cell" "칸당 시간";
    unsplit_cell() "unsplit" "나누지 않음";
    remembers_cell() "REMEMBERS" "답을 기억함";
    wrong_cell() "WRONG" "틀림";
    crashed_cell() "CRASHED" "런타임 에러";
    time_limit_cell() "TIME-LIMIT" "시간 초과";
    memory_limit_cell() "MEMORY-LIMIT" "메모리 초과";
    output_limit_cell() "OUTPUT-LIMIT" "출력 초과";
    not_raced_cell() "NOT RACED" "비교 불가";
    not_built_cell() "NOT BUILT" "컴파일 에러";

    grid_title(name, answer) "{name}: answer {answer}" "{name}: 정답 {answer}";
    grids_title(count, family, size, range, seed)
        "{count} {family} {size} grids{range}, from seed {seed}"
        "{size} {family} 격자 {count}개{range}, 시드 {seed}부터";
    program_grids(count) "; {count} for whole programs" ", 프로그램 전체는 {count}개";
    values_from(min, max) " of values from {min} to {max}" "(값 {min}~{max})";
    sweep_title(grids) "Times on {grids}" "{grids}에서 잰 시간";
    first_rank() "* marks the first rank of a line." "*는 그 줄의 1위입니다.";
    gains_legend() "The figures under rayon are speed-ups." "rayon 표의 값은 속도 향상입니다.";
    limits(threads, range)
        "On {threads} threads their limit was {range}." "스레드 {threads}개로 낼 수 있는 한계는 {range}였습니다.";
    limit_legend()
        "The limit of a speed-up is the gain from a whole search on every thread at once."
        "속도 향상의 한계는 스레드마다 격자 하나씩을 동시에 탐색해서 잰 값입니다.";
    memory_legend()
        "A search's memory is the most that it holds beside the grid."
        "탐색의 메모리는 격자 말고 따로 쓰는 양의 최댓값입니다.";
    bounds_legend()
        "In brackets is the work that splitting the grid adds."
        "괄호 안은 격자를 나누느라 늘어나는 일의 양입니다.";
    only_slowest(count, all, name)
        "Here are the {count} of {all} grids on which {name} is slowest. --format csv, markdown or html has them all."
        "격자 {all}개 중 {name}의 시간이 가장 긴 {count}개만 보여 줍니다. 전체는 --format csv, markdown, html로 볼 수 있습니다.";
    growth_legend(from, to)
        "The time per cell is given at {from} and then at {to}:"
        "칸당 시간은 {from} 격자와 {to} 격자의 값을 차례로 적었습니다.";
    strategies_on(grid) "The strategies on {grid}:" "{grid}에서 본 각 풀이의 전략입니다.";
    context(grid, read, parsing)
        "On {grid}, reading every cell once takes {read}. Parsing the text takes {parsing}, and is left out of a search's time."
        "{grid}에서 모든 칸을 한 번 읽는 시간은 {read}입니다. 텍스트를 파싱하는 시간({parsing})은 탐색 시간에 넣지 않았습니다.";
    own_threads(name, cores)
        "{name} keeps {cores} cores busy with threads or processes of its own, so it belongs with the times on threads."
        "{name}: 직접 만든 스레드나 프로세스로 코어 {cores}개를 쓰므로, 여러 스레드의 시간으로 분류했습니다.";
    unsplit(name) "{name} does not split a grid this small." "{name} 풀이는 이렇게 작은 격자를 나누지 않습니다.";
    all_unsplit() "A grid this small is not split." "이렇게 작은 격자는 나누지 않습니다.";
    returned(answer) "returned {answer}" "반환값은 {answer}입니다";
    returned_no_number() "returned no whole number" "정수를 반환하지 않았습니다";
    shrunk(expected, did)
        "On a smaller grid, whose answer is {expected}, it {did}."
        "더 작은 반례에서 정답은 {expected}인데, {did}.";
    holds_but(file, text, answer)
        "{file} holds {text}, but the answer is {answer}"
        "{file}에 적힌 답은 {text}인데 정답은 {answer}입니다";
    whole_processes()
        "Whole programs, from start to exit. `tetrobench solve` is there for scale, and has no rank:"
        "프로그램의 시작부터 종료까지 잰 시간입니다. `tetrobench solve`는 참고용이어서 순위가 없습니다.";
    legend(band)
        "± is a 95% interval. The rank in a column is one more than the number that are surely over {band}% faster."
        "±는 95% 신뢰 구간입니다. 각 열의 순위는 확실히 {band}% 넘게 빠른 것의 개수에 1을 더한 값입니다.";
    fixed_cost(threads, time)
        "A call on {threads} threads costs {time} with nothing to search."
        "스레드 {threads}개로 호출하면 탐색할 것이 없어도 {time} 걸립니다.";
    waking_cost(time) "Waking them adds {time} to a call on its own." "잠든 스레드를 깨워야 하는 호출은 {time} 더 걸립니다.";
    built_with(names, how) "Toolchain for {names}: {how}." "{names}의 빌드·실행 도구: {how}.";
    solvers_choose_vectors()
        "The built-in solvers choose their vector instructions for this CPU at run time."
        "내장 풀이는 실행할 때 이 CPU에 맞는 벡터 명령을 골라 씁니다.";
    built_for(names, features) "Compiled for {features}: {names}." "{names}의 컴파일 대상은 {features}입니다.";
    built_for_any_cpu(names)
        "Compiled for any CPU: {names}. Set RUSTFLAGS=\"-C target-cpu=native\" to build for this one, as --function does."
        "{names}의 코드는 어느 CPU에서나 돌도록 컴파일되었습니다. RUSTFLAGS=\"-C target-cpu=native\" 설정을 주면 --function처럼 이 CPU에 맞춥니다.";
    warmed_up(name, calls)
        "{name} was warmed up with {calls} calls, until its time had settled."
        "{name} 함수는 시간이 안정될 때까지 {calls}번 호출해 예열했습니다.";
    not_settled(name, calls)
        "{name} was warmed up with {calls} calls, too few to tell that its time had settled."
        "{name} 함수는 {calls}번 호출해 예열했지만, 시간이 안정되었는지는 확인하지 못했습니다.";
    measured_at(date) "Measured at {date}." "측정 시각은 {date}입니다.";
    who_on_threads(name, threads) "{name} on {threads} threads" "{name}(스레드 {threads}개)";
    check_grid(case) "the check's grid {case}" "검사용 격자 {case}";
    fault(who, did, place, expected)
        "{who} {did} on {place}, but the answer is {expected}."
        "{who}: {place}에서 정답은 {expected}인데, {did}.";
    fails_on(who, case) "{who} fails on {case}." "{who}: {case}에서 실패했습니다.";
    fails_too(grids) "It fails on {grids} too." "{grids}에서도 실패합니다.";
    not_timed(name) "{name} is not timed." "{name}: 시간을 재지 않았습니다.";
    ratios_to(name) "Ratios are to {name}." "배율의 기준은 {name}입니다.";
    repeat_with() "To repeat this run:" "같은 측정을 다시 하려면:";
    build_of(version, rustc, profile)
        "tetrobench {version}, a {profile} build with {rustc}."
        "tetrobench {version}, {rustc} 컴파일러의 {profile} 빌드입니다.";
    peak_memory(list) "Peak memory: {list}." "최대 메모리: {list}.";
    extra_memory(list) "Memory beside the grid, at most: {list}." "격자 말고 따로 쓰는 메모리의 최댓값: {list}.";
    amount_for(amount, name) "{amount} for {name}" "{name} {amount}";
    all_right(contestants, grids)
        "Checked {contestants} on {grids}: every answer is right."
        "{contestants}를 {grids}로 검사했습니다. 모든 답이 맞습니다.";
    some_wrong(contestants, grids)
        "Checked {contestants} on {grids}: not everything passed."
        "{contestants}를 {grids}로 검사했습니다. 통과하지 못한 것이 있습니다.";
    only_stored_wrong(contestants, grids)
        "Checked {contestants} on {grids}: they answer rightly, but a stored answer is wrong."
        "{contestants}를 {grids}로 검사했습니다. 풀이는 맞지만 저장된 답 중에 틀린 것이 있습니다.";
    stored_answer_is_wrong(complaint) "A stored answer is wrong: {complaint}." "저장된 답이 틀렸습니다. {complaint}.";
    cannot_be_raced(name) "{name} cannot be raced." "{name}: 비교할 수 없습니다.";
    does_not_compile(name) "{name} does not compile." "{name}: 컴파일 에러입니다.";

    best_on_grid(size, caption) "The best on this {size} grid is {caption}" "반례({size} 격자)의 최적 배치는 {caption}";
    placement(shape, row, col, values, sum)
        "{shape} at row {row}, column {col}: {values} = {sum}"
        "{row}행 {col}열의 {shape}: {values} = {sum}";
    its_output() "Its output:" "프로그램의 출력:";
    its_stderr() "Its standard error:" "프로그램의 표준 에러:";
    finding(kind, message) "{kind}: {message}" "진단: {message}";
    more_lines(lines) "… {lines} more …" "… {lines} 생략 …";

    language() "language" "언어";

    compare_title(grids) "Tetromino searches on {grids}" "테트로미노 탐색 속도: {grids}";
    own_title(names, grids) "{names} on {grids}" "{names}의 속도: {grids}";
    problem()
        "Place one tetromino, four cells joined edge to edge, on a grid of numbers so that it covers the largest sum (BOJ 14500). This page times ways of finding that sum."
        "수가 적힌 격자에 테트로미노(변끼리 이어진 네 칸) 하나를 놓아, 덮인 수의 합을 가장 크게 만드는 문제입니다(백준 14500번). 그 합을 찾는 여러 방법의 속도를 쟀습니다.";
    example() "A small grid, with its best tetromino marked" "합이 가장 큰 테트로미노를 표시한 작은 격자";
    save_as_svg() "Save as SVG" "SVG로 저장";
    times_title(grids) "The time of one search: {grids}" "탐색 한 번의 시간: {grids}";
    times_caption() "Further left is faster, on a log scale." "왼쪽일수록 빠르며, 로그 눈금입니다.";
    intervals_caption() "Thin bars are 95% intervals." "가는 막대는 95% 신뢰 구간입니다.";
    rings_caption()
        "Hollow marks use threads, through the rayon library."
        "속이 빈 표시는 rayon 라이브러리로 여러 스레드를 쓴 시간입니다.";
    memory_caption()
        "After a time stands the memory that the search holds beside the grid."
        "시간 뒤의 값은 탐색이 격자 말고 따로 쓰는 메모리입니다.";
    bounds_caption()
        "Solid marks were measured. Hollow marks on dashed lines are upper bounds, for threads that had too few free cores: they come from the work in each part of the grid, and leave out the cost of waking threads and sharing memory."
        "속이 찬 표시는 실제로 잰 값입니다. 점선 위의 속이 빈 표시는 코어가 모자라 재지 못한 곳의 상한으로, 나눈 격자 조각마다의 일에서 계산했으며 스레드를 깨우거나 메모리를 함께 쓰는 비용은 빠져 있습니다.";
    growth_heading() "How time grows with the grid" "격자가 커질 때의 시간";
    per_cell_title(family) "Time for each cell, on {family} grids" "칸당 시간: {family}";
    per_cell_caption()
        "Lower is faster, and both axes are logarithmic. On a flat line the time for a cell is steady."
        "아래일수록 빠르며, 두 축 모두 로그 눈금입니다. 선이 수평이면 칸당 시간이 일정합니다.";
    threads_heading() "When threads pay" "스레드가 이득일 때";
    threads_pay_at(size, names)
        "From {size}, threads surely speed up {names}."
        "{names}의 탐색은 {size}부터 스레드를 쓰면 확실히 빨라집니다.";
    threads_gain_nothing(size, names)
        "Up to {size}, threads do not speed up {names}."
        "{names}의 탐색은 {size}까지는 스레드를 써도 빨라지지 않습니다.";
    never_split(size, names)
        "Up to {size}, the grid is too small for {names} to split."
        "{names}의 탐색은 {size}까지는 격자가 작아서 나누지 않습니다.";
    gain_by_size_title(threads, family)
        "Speed-up on {threads} threads, on {family} grids"
        "스레드 {threads}개의 속도 향상: {family}";
    gain_by_threads_title(grid) "Speed-up by the number of threads, on {grid}" "스레드 수에 따른 속도 향상: {grid}";
    gain_caption()
        "The serial time over the time on threads. Above 1×, threads pay; below it, waking them costs more than they save. A grid that is not split stands at 1×."
        "단일 스레드의 시간을 여러 스레드의 시간으로 나눈 값입니다. 1×보다 위면 이득이고, 아래면 스레드를 깨우는 비용이 더 큽니다. 나누지 않은 격자는 1×에 놓입니다.";
    families_heading() "Which grids hurt whom" "어떤 격자에서 누가 느려지나";
    families_title(size) "The time of one search, by family, at {size}" "격자 종류별 탐색 시간: {size}";
    families_caption()
        "In each picture, the shades run from that grid's lowest value to its highest, which is black. A time is shaded if it is surely over 1.25 times that solver's usual one, which is on uniform grids or else its lowest, and the factor stands below it."
        "그림에서는 그 격자 안에서 값이 클수록 칸이 진합니다. 그 풀이의 평소 시간(uniform 격자의 시간, 없으면 가장 짧은 시간)보다 확실히 1.25배 넘게 긴 칸만 칠하고, 아래에 배율을 적었습니다.";
    as_a_chart() "The same as a chart" "그래프로 보기";
    why_pruning_fails(fast, fast_work, slow, slow_work)
        "dfs-pruned gives a walk up when it could not beat the best so far even if every further cell were the grid's largest. That needs an early best near four times the largest cell, as on {fast} grids ({fast_work}). On {slow} grids the best stays below what a walk might still reach, so it searches on ({slow_work})."
        "dfs-pruned는 남은 칸이 모두 격자의 최댓값이어도 지금까지의 최고 기록을 넘지 못할 때 탐색을 멈춥니다. 그러려면 {fast} 격자처럼 최댓값의 4배에 가까운 기록이 일찍 나와야 합니다({fast_work}). {slow} 격자에서는 기록이 그에 못 미쳐 탐색을 멈추지 못합니다({slow_work}).";
    tables_heading() "All the times" "측정한 시간 표";
    only_first_grids(count) "Only the first {count} grids have details here." "자세한 내용은 처음 격자 {count}개만 보여 줍니다.";
    samples_heading() "Samples" "측정값 하나하나";
    samples_title(grids) "Every timed turn: {grids}" "모든 측정값: {grids}";
    sample_range(count, range) "{count} runs, {range}" "{count}회, {range}";
    for_one_sum(time) "{time} for one sum" "합 하나에 {time}";
    of_memory(amount) "{amount} of memory" "메모리 {amount}";
    your_search() "Your search." "내가 작성한 탐색입니다.";
    times_a_bare_read(ratio) "{ratio} the time to read every cell once" "모든 칸을 한 번 읽는 시간의 {ratio}";
    samples_caption()
        "Each dot is one timed turn, from the first round on the left to the last. The line is the time that they give, and each strip has its own scale."
        "점 하나가 측정 한 번이고, 왼쪽부터 측정한 순서입니다. 선은 이 값들로 구한 시간이며 눈금은 그림마다 다릅니다.";
    strategies_heading() "The strategies, and why they differ" "전략마다 속도가 다른 이유";
    failures_heading() "What failed" "통과하지 못한 것";
    machine_heading() "Machine and command" "측정 환경과 명령";

    side_by_side_title(names) "Runs side by side: {names}" "측정 결과 비교: {names}";
    ratios_across_runs(reference)
        "Times from different runs do not compare, so each is shown as a ratio to that of {reference} in its own run, with its 95% interval. A dash means that the run has no such time, or that its cores were busy."
        "서로 다른 측정의 시간은 직접 비교할 수 없어서, 각 측정 안에서 {reference}의 시간에 대한 배율과 95% 신뢰 구간으로 나타냈습니다. -는 그 측정에 시간이 없거나 코어가 바빴다는 뜻입니다.";
    nothing_shared()
        "These runs have not all timed one contestant on the same grids, so nothing in them can be compared."
        "모든 측정에 공통인 풀이와 격자가 없어서 비교할 수 있는 것이 없습니다.";
    no_change() "These runs show no change of places." "이 측정들에서 순서가 바뀌었다고 할 만한 것은 없습니다.";
    more_changes(count) "The JSON has {count} more changes." "나머지 변화 {count}개는 JSON에 있습니다.";
    untrusted(run)
        "Run {run} counted the wait for a core, and has a warning about its times. So it cannot show whether anything changed."
        "측정 {run}의 시간은 코어를 기다린 시간을 포함하고 경고도 있어서, 변화를 판단하는 데 쓰지 않았습니다.";
    the_machine() "the machine" "컴퓨터";
    the_version() "the build of tetrobench" "tetrobench 버전";
    the_grids() "the grids" "격자";
    the_toolchains() "the toolchains" "빌드 도구";
    differs_in(aspect) "The runs differ in {aspect}:" "서로 다른 것({aspect}):";
    same_in_all(aspects) "They agree in {aspects}." "측정끼리 차이가 없는 항목: {aspects}.";
    none_of_its_own() "only grids that every run has" "모든 측정에 공통인 격자뿐";
    only_shared_grids() "Only the grids that every run has are shown." "모든 측정에 공통인 격자만 보여 줍니다.";
    ratios_title(reference, grid) "Time over that of {reference}, on {grid}" "{reference} 대비 시간: {grid}";
    ratios_caption()
        "Further left is faster, on a log scale. Each mark is one run, and thin bars are 95% intervals."
        "왼쪽일수록 빠르며, 로그 눈금입니다. 표시 하나가 측정 하나이고, 가는 막대는 95% 신뢰 구간입니다.";

    strategy() "strategy" "전략";
    classic_solvers(names) "--solver classic stands for {names}." "흔히 쓰는 네 가지 전략은 {names}이며, --solver classic으로 고릅니다.";
    family() "family" "격자 종류";
    mistake() "known mistake" "알려진 실수";
    what_it_does() "what it does" "내용";
    purpose() "purpose" "용도";
    name() "name" "이름";
    extensions() "extensions" "확장자";
    installed() "installed" "설치 여부";
    yes() "yes" "설치됨";
    no() "no" "없음";
}

/// A count with its noun, such as `2 cases`.
pub fn counted(count: usize, noun: Noun) -> String {
    let (english, korean) = match noun {
        Noun::Answer => ("missing answer", "빠진 정답"),
        Noun::Case => ("case", "케이스"),
        Noun::Core => ("core", "코어"),
        Noun::File => ("other file", "다른 파일"),
        Noun::Function => ("function", "함수"),
        Noun::Grid => ("grid", "격자"),
        Noun::Line => ("line", "줄"),
        Noun::OtherGrid => ("other grid", "다른 격자"),
        Noun::Program => ("program", "프로그램"),
        Noun::Solver => ("solver", "내장 풀이"),
    };
    let english = units::counted(count, english);
    tr!("{english}", "{korean} {count}개")
}

#[derive(Clone, Copy)]
pub enum Noun {
    Answer,
    Case,
    Core,
    File,
    Function,
    Grid,
    Line,
    OtherGrid,
    Program,
    Solver,
}
