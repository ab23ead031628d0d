//! What criterion's front page says.

tetrobench_locale::messages! {
    title() "Which way of solving the tetromino problem is fastest?" "테트로미노 문제, 어떤 풀이가 가장 빠른가?";
    filtered_title() "The benchmarks that the filter chose" "필터로 고른 벤치마크";
    two_measurements()
        "The conclusions and charts come from one interleaved run, in which the solvers take turns, so rank them by those. The sections named after criterion are a second measurement, which shows how each time is spread."
        "결론과 그래프는 풀이들을 번갈아 가며 잰 결과이므로, 순위는 이것으로 판단하세요. 제목에 Criterion이 들어간 부분은 따로 잰 결과이며, 각 시간의 분포를 보여 줍니다.";
    heading() "Criterion's pages" "Criterion의 상세 페이지";
    caption()
        "Each figure is criterion's mean time for one call. Criterion times one benchmark after another, so do not rank close times by these."
        "각 값은 Criterion이 잰 호출 한 번의 평균 시간입니다. Criterion은 벤치마크를 하나씩 차례로 재므로, 비슷한 시간끼리의 순위는 이 값으로 가리지 마세요.";
    no_plots() "Criterion drew no pages in this run, so there are no links." "이번에는 Criterion이 페이지를 만들지 않아서 링크가 없습니다.";
    marks(percent)
        "Where the interleaved run differs by more than {percent}%, its time is shown too. The machine's speed may have changed in between, or the two may have met different grids."
        "번갈아 가며 잰 결과와 {percent}% 넘게 다르면 그 시간도 함께 적었습니다. 그 사이에 컴퓨터의 속도가 달라졌거나, 서로 다른 격자로 쟀기 때문일 수 있습니다.";
    interleaved(time) "interleaved: {time}" "번갈아 재면 {time}";
    failed() "failed" "실패";
    left_out(name, reason) "{name} is left out: {reason}" "{name} 측정을 제외했습니다: {reason}";
    nothing_saved(flag)
        "With {flag} criterion saves no results, so there is no new front page."
        "{flag} 옵션을 주면 Criterion이 결과를 저장하지 않으므로, 첫 페이지를 새로 만들지 않았습니다.";
    to_compare() "To see what an edit changes, run the first command before it and the second after it:"
        "코드를 고친 효과를 보려면, 고치기 전에 첫 번째 명령을, 고친 뒤에 두 번째 명령을 실행하세요.";

    changes_heading() "What criterion says has changed" "Criterion이 찾은 변화";
    changes(changed, compared, percent)
        "Times that changed by more than {percent}%: {changed} of {compared}. Each is compared with the baseline that you named, or else with its last run. Two runs of the same code also differ, so run again before you believe a small change."
        "{compared}개 중 {changed}개의 시간이 {percent}% 넘게 달라졌습니다. 지정한 베이스라인이 있으면 그것과, 없으면 지난 실행과 비교한 결과입니다. 같은 코드도 잴 때마다 조금씩 다르므로, 작은 변화는 다시 재서 확인하세요.";
    machine_changed(change)
        "The bare read changed too, by {change}. It runs no solver, so the machine itself ran differently, and these changes may not come from your code."
        "칸을 읽기만 하는 bare read도 {change} 달라졌습니다. 풀이와 상관없는 측정이므로 컴퓨터의 상태가 달라진 것이고, 아래의 변화도 코드 때문이 아닐 수 있습니다.";

    serial() "One thread, 500×500" "스레드 하나, 500×500";
    rayon() "All cores, 500×500" "모든 코어, 500×500";
    growth() "Smaller grids" "더 작은 격자";
    families() "Families of grids, 300×300" "격자 종류별, 300×300";
    threads() "Fewer threads, 500×500" "스레드 수별, 500×500";
    text() "Reading, writing and generating a grid" "격자 읽기, 쓰기, 생성";
}
