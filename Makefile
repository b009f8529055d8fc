PYTHON ?= python3
VENV := .venv/bin/python
JUDGE := $(VENV) -m judge
PYTEST := $(VENV) -m pytest -n auto --dist worksteal

# A variable's text reaches the judge as typed, spaces, quotes and dollars included.
quoted = $(if $(value $1),'$(subst ','\'',$(value $1))')
option = $(if $(value $2),$1=$(call quoted,$2))
# A second word is refused without the first, in whose place the judge would read it.
after_problem = $(if $(value $1),$(if $(value PROBLEM),,$(error PROBLEM= is missing)))$(call quoted,$1)
unexport PROBLEM CASE SOLUTION CMD ENGINE NAME IN OUT ARGS
ifneq ($(origin NAME),command line)
NAME := # WSL exports the computer's name as NAME
endif
ARGS := # further flags for the judge or pytest; only the command line can set them

# No target may ignore a variable in silence. A stray one gets a warning, and on the command line
# these are refused.
STRICT := SOLUTION CMD CASE ARGS
TAKE_SOLUTION := judge stress rehearse
TAKE_CMD := judge stress
TAKE_CASE := judge show
TAKE_ENGINE := judge
TAKE_PROBLEM := judge add stress show verify rehearse bench
TAKE_ARGS := $(TAKE_PROBLEM) test test-slow
TAKE_NAME := add
TAKE_IN := add
TAKE_OUT := add
TAKE_SECONDS := stress
TAKE_SEED := stress
CHECKED := $(STRICT) ENGINE PROBLEM NAME IN OUT SECONDS SEED
KNOWN := $(CHECKED) PYTHON VENV CC CXX SOLVER_ENGINE PEER_%
# The loop's variable hides any of the same name, so it has one that nobody types.
TYPED := $(foreach .each,$(.VARIABLES),$(if $(filter command,$(origin $(.each))),$(.each)))
$(foreach name,$(filter-out $(KNOWN),$(TYPED)),$(warning unknown variable $(name); see make help))
GOALS := $(or $(MAKECMDGOALS),judge)
define check_use
  ifneq ($$(and $$(value $1),$(filter-out $(TAKE_$1),$(GOALS))),) # it is set, and a goal ignores it
    ifeq ($(filter $(TAKE_$1),$(GOALS)),) # no goal takes it
      ifneq ($(filter $1,$(STRICT)),)
        ifeq ($(origin $1),command line)
          $$(error make $(GOALS) does not take $1; these targets do: $(TAKE_$1))
        endif
      endif
    endif
    $$(warning make $(filter-out $(TAKE_$1),$(GOALS)) ignores $1)
  endif
endef
$(foreach name,$(CHECKED),$(eval $(call check_use,$(name))))

PROGRAM = $(call option,--solution,SOLUTION) $(call option,--cmd,CMD)
# Loading numba takes more memory than the problems allow, and compiling takes seconds.
LIMITS_jit := --time-limit 30 --memory-limit 512
ENGINE_OPTIONS = $(if $(ENGINE),--env SOLVER_ENGINE=$(ENGINE) $(LIMITS_$(ENGINE)))
ifneq ($(filter-out python jit auto,$(ENGINE)),)
$(error ENGINE is python, jit or auto, not $(ENGINE))
endif

.PHONY: judge add stress show verify rehearse bench test test-slow lint setup setup-dev help

judge: setup ## judge the pairs: [PROBLEM=] [CASE=glob] [ENGINE=jit] [SOLUTION=file] [ARGS='-x -v']
	@$(JUDGE) run $(call quoted,PROBLEM) $(call option,--case,CASE) $(PROGRAM) \
		$(ENGINE_OPTIONS) $(ARGS)

add: setup ## add a pair: PROBLEM= NAME= [IN=file] [OUT=file]
	@$(JUDGE) add $(call quoted,PROBLEM) $(call after_problem,NAME) \
		$(call option,--input,IN) $(call option,--output,OUT) $(ARGS)

stress: setup ## hunt for a failing case and shrink it: PROBLEM= [SOLUTION=file] [SECONDS=] [SEED=]
	@$(JUDGE) stress $(call quoted,PROBLEM) $(PROGRAM) \
		$(call option,--seconds,SECONDS) $(call option,--seed,SEED) $(ARGS)

show: setup ## draw a pair's cases: PROBLEM= CASE= [ARGS='--svg FILE']
	@$(JUDGE) show $(call quoted,PROBLEM) $(call after_problem,CASE) $(ARGS) \
		$(if $(value CASE)$(ARGS),,$(error CASE= is missing))

verify: setup ## prove the test data: [PROBLEM=]
	@$(JUDGE) verify $(call quoted,PROBLEM) $(ARGS)

rehearse: setup ## run a submission as its site will: [PROBLEM=] [SOLUTION=file]
	@$(JUDGE) rehearse $(call quoted,PROBLEM) $(call option,--solution,SOLUTION) $(ARGS)

bench: setup ## time the engines: [PROBLEM=] [PEER_LCP58=command] [PEER_P3969=command]
	@$(JUDGE) bench $(call quoted,PROBLEM) $(ARGS)

test: setup-dev ## run the tests
	$(PYTEST) -m 'not slow' $(ARGS)

test-slow: setup-dev ## run the tests that take seconds each, to install, compile or search
	$(PYTEST) -m slow $(ARGS)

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
