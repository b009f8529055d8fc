"""The tests' own cases, the official samples among them: testcases/ is the user's to change."""

CLOSES = (
    '[["000","110","000"],["110","011","000"],["110","011","110"],'
    '["000","010","111"],["011","111","011"],["011","010","000"]]\n'
)
STAYS_OPEN = (
    '[["101","111","000"],["000","010","111"],["010","011","000"],'
    '["010","111","010"],["101","111","010"],["000","010","011"]]\n'
)
HOLLOW = CLOSES.replace('"011","111","011"', '"111","101","111"')  # piece 5
MOST_WALLS = (  # the worst case that annealing found for the cube's search
    '[["000","010","000"],["100","111","000"],["011","011","011"],'
    '["000","111","011"],["000","110","110"],["111","111","001"]]\n'
)

BAR = "1 4\n1111\n"
BOARDS = (
    "4\n2 3\n111\n101\n4 2\n01\n01\n11\n01\n2 1\n1\n1\n3 2\n10\n10\n11\n"
    f"4\n{BAR * 4}"
    f"4\n{BAR * 3}2 3\n111\n001\n"
)
TILINGS = "Yes, only one!\n1112\n1412\n3422\n3442\nYes, many!\nNo solution\n"

SAMPLES = {
    "lcp58": {"1.in": CLOSES, "1.out": "true\n", "2.in": STAYS_OPEN, "2.out": "false\n"},
    "p3969": {
        "1.in": BOARDS,
        "1.out": TILINGS,
        "luogu.in": BOARDS.replace("2 1\n1\n1\n", "2 1\n1 1\n"),
        "luogu.out": TILINGS,
    },
}


def sample(problem, name):
    return SAMPLES[problem][name].encode()
