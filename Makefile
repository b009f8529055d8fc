PYTHON ?= python3
VENV := .venv/bin/python
# Our own variables are in lower case, so that a parent make's do not replace them.
run_judge = $(call compiler,CC) $(call compiler,CXX) $(VENV) -m judge
run_pytest := $(VENV) -m pytest -n auto --dist worksteal

# A variable's text reaches the judge as typed, spaces, quotes and dollars included.
quoted = $(if $(value $1),'$(subst ','\'',$(value $1))')
option = $(if $(value $2),$1=$(call quoted,$2))
# make would read $HOME in a typed CC or CXX as $H, so it expands only one with $(…), ${…} or $$.
make_signs := $$( $${ $$$$
is_for_make = $(strip $(foreach .sign,$(make_signs),$(findstring $(.sign),$(value $1))))
compiler = $(if $(filter $1,$(typed_names)),$(if $(call is_for_make,$1),,$(call option,$1,$1)))
# A second word is refused without the first, in whose place the judge would read it.
after_problem = $(if $(value $1),$(if $(value PROBLEM),,$(error PROBLEM= is missing)))$(call quoted,$1)
unexport PROBLEM CASE SOLUTION CMD ENGINE NAME IN OUT ARGS
ifneq ($(origin NAME),command line)
NAME := # WSL exports the computer's name as NAME
endif
ARGS := # further flags for the judge or pytest; only the command line can set them

all_targets := judge add stress show verify rehearse bench test test-slow lint setup setup-dev help
takes_judge := PROBLEM CASE SOLUTION CMD ENGINE ARGS
takes_add := PROBLEM NAME IN OUT ARGS
takes_stress := PROBLEM SOLUTION CMD SECONDS SEED ARGS
takes_show := PROBLEM CASE ARGS
takes_verify := PROBLEM ARGS
takes_rehearse := PROBLEM SOLUTION ARGS
takes_bench := PROBLEM ARGS
takes_test := ARGS
takes_test-slow := ARGS
all_take := PYTHON VENV CC CXX SOLVER_ENGINE PEER_% SHELL .SHELLFLAGS MAKE%

attempt_flags = $(call option,--solution,SOLUTION) $(call option,--cmd,CMD)
# Loading numba takes more memory than the problems allow, and compiling takes seconds.
limits_jit := --time-limit 30 --memory-limit 512
engine_flags = $(if $(ENGINE),--env SOLVER_ENGINE=$(ENGINE) $(limits_$(ENGINE)))

.PHONY: $(all_targets)

judge: setup ## judge the pairs: [PROBLEM=] [CASE=glob] [ENGINE=jit] [SOLUTION=file] [ARGS='-x -v']
	@$(run_judge) run $(call quoted,PROBLEM) $(call option,--case,CASE) $(attempt_flags) \
		$(engine_flags) $(ARGS)

add: setup ## add a pair: PROBLEM= NAME= [IN=file] [OUT=file]
	@$(run_judge) add $(call quoted,PROBLEM) $(call after_problem,NAME) \
		$(call option,--input,IN) $(call option,--output,OUT) $(ARGS)

stress: setup ## hunt for a failing case and shrink it: PROBLEM= [SOLUTION=file] [SECONDS=] [SEED=]
	@$(run_judge) stress $(call quoted,PROBLEM) $(attempt_flags) \
		$(call option,--seconds,SECONDS) $(call option,--seed,SEED) $(ARGS)

show: setup ## draw a pair's cases: PROBLEM= CASE= [ARGS='--svg FILE']
	@$(run_judge) show $(call quoted,PROBLEM) $(call after_problem,CASE) $(ARGS) \
		$(if $(value CASE)$(ARGS),,$(error CASE= is missing))

verify: setup ## prove the test data: [PROBLEM=]
	@$(run_judge) verify $(call quoted,PROBLEM) $(ARGS)

rehearse: setup ## run a submission as its site will: [PROBLEM=] [SOLUTION=file]
	@$(run_judge) rehearse $(call quoted,PROBLEM) $(call option,--solution,SOLUTION) $(ARGS)

bench: setup ## time the engines: [PROBLEM=] [PEER_LCP58=command] [PEER_P3969=command]
	@$(run_judge) bench $(call quoted,PROBLEM) $(ARGS)

test: setup-dev ## run the tests
	$(run_pytest) -m 'not slow' $(ARGS)

test-slow: setup-dev ## run the tests that take seconds each, to install, compile or search
	$(run_pytest) -m slow $(ARGS)

lint: setup-dev ## run ruff and mypy
	$(VENV) -m ruff check .
	$(VENV) -m ruff format --check .
	$(VENV) -m mypy

setup: ## make or repair .venv/: [PYTHON=python3.12]
	@PYTHON=$(call quoted,PYTHON) sh judge/venv.sh

setup-dev: setup
	@PYTHON=$(call quoted,PYTHON) sh judge/venv.sh dev

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "make %-9s %s\n", $$1, $$2 }' Makefile
	@echo
	@echo "Compiler flags go in CXX= or CC=, as in: make judge CXX='g++ -DLOCAL'"
	@echo "A variable that your program reads goes in front, as in: DEBUG=1 make judge"

# Refuse a word that would go unused. This comes last, so that tab completion sees the targets.
our_goals := $(or $(MAKECMDGOALS),judge)
taken_names := $(sort $(foreach .goal,$(our_goals),$(takes_$(.goal))))
# The loop's variable hides any of the same name, so it has one that nobody types.
typed_names := $(foreach .each,$(.VARIABLES),$(if $(filter command,$(origin $(.each))),$(.each)))
allowed_names := $(taken_names) $(all_take) $(if $(value PROBLEM),,PROBLEM)
unused_names := $(filter-out $(allowed_names),$(typed_names))
# A parent make hands its variables down as if they were typed. Only our own call tells them apart,
# so where ps cannot show it, none is refused.
ifneq ($(and $(unused_names),$(filter-out 0,$(MAKELEVEL))),)
own_call := $(shell ps -ww -o args= -p $$PPID 2>/dev/null)
unused_names := $(foreach .each,$(unused_names), \
	$(if $(filter $(.each)=% $(.each):=%,$(own_call)),$(.each)))
endif

$(foreach .goal,$(filter-out $(all_targets),$(our_goals)), \
	$(error $(.goal) is no target. A file goes in SOLUTION= and a problem in PROBLEM=; see make help))
$(foreach .each,$(unused_names), \
	$(error make $(our_goals) does not take $(.each); it takes $(or $(taken_names),no variable). \
	See make help))
$(foreach .each,$(filter SOLUTION CMD,$(filter $(taken_names),$(typed_names))), \
	$(if $(value $(.each)),,$(error $(.each)= is empty; give it a value, or leave it out)))
ifneq ($(and $(filter ENGINE,$(taken_names)),$(filter-out python jit auto,$(ENGINE))),)
$(error ENGINE is python, jit or auto, not $(ENGINE))
endif
