PYTHON ?= python3
VENV := .venv/bin/python
JUDGE := $(VENV) -m judge
PYTEST := $(VENV) -m pytest -n auto --dist worksteal

# A variable's text reaches the judge as typed, spaces, quotes and dollars included.
quoted = $(if $(value $1),'$(subst ','\'',$(value $1))')
option = $(if $(value $2),$1=$(call quoted,$2))
unexport PROBLEM CASE SOLUTION CMD NAME IN OUT
ifneq ($(origin NAME),command line)
NAME := # WSL exports the computer's name as NAME
endif
ARGS := # further flags for `make judge` and `make stress`; only the command line can set them

PROGRAM = $(call option,--solution,SOLUTION) $(call option,--cmd,CMD)
# Loading numba takes more than the real judges allow, and compiling takes seconds.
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
	@$(JUDGE) add $(call quoted,PROBLEM) $(call quoted,NAME) \
		$(call option,--input,IN) $(call option,--output,OUT)

stress: setup ## hunt for a failing case and shrink it: PROBLEM= [SOLUTION=file] [SECONDS=] [SEED=]
	@$(JUDGE) stress $(call quoted,PROBLEM) $(PROGRAM) \
		$(call option,--seconds,SECONDS) $(call option,--seed,SEED) $(ARGS)

show: setup ## draw a pair's cases: PROBLEM= CASE=
	@$(JUDGE) show $(call quoted,PROBLEM) $(call quoted,CASE)

verify: setup ## prove the test data: [PROBLEM=]
	@$(JUDGE) verify $(call quoted,PROBLEM)

rehearse: setup ## run the submissions as the online judges will: [PROBLEM=]
	@$(JUDGE) rehearse $(call quoted,PROBLEM)

bench: setup ## time the engines and the judge: [PROBLEM=] [PEER_LCP58=command] [PEER_P3969=command]
	@$(JUDGE) bench $(call quoted,PROBLEM)

test: setup-dev ## run the tests
	$(PYTEST) -m 'not slow'

test-slow: setup-dev ## run the tests that install packages or compile from cold
	$(PYTEST) -m slow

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
