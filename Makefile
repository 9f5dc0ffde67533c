# demo and test need only Go and make. They use the terraform or tofu that
# TF_ACC_TERRAFORM_PATH names, or one on PATH, or else download Terraform.

MODULES := . internal/testprovider examples
# More flags for go test.
TESTFLAGS ?=
# Flags for the root module alone, such as -race.
ROOTFLAGS ?=
# Which tables of cases e2e and tables run on the binary: 2/3 is the second of three shares.
SHARE ?= 1/1
# Each value gives the random end-to-end tests other seeds.
SEED ?= 1
BENCH ?= .
# The released commit, against which apidiff compares.
BASE ?= ac5abf1
SOAKFLAGS ?= -soak.seeds=10 -soak.steps=50
DIFFERENTIALFLAGS ?= -differential.seeds=20 -differential.steps=8

# Compilers, linters and tests are short-lived, so collecting garbage less often saves a fifth of their time.
test e2e e2e-provider tables concurrency lint check-examples apidiff: export GOGC ?= 400

WITH_CLI := scripts/with-cli
# A test of a binary often waits for it, so one package more than two cores keeps both busy. lint runs go vet.
E2E := E2E_SEED=$(SEED) $(WITH_CLI) go -C internal/testprovider test -count=1 -vet=off -p=3 -timeout=40m $(TESTFLAGS)
# The examples run verbosely, so that a test which lacks PostgreSQL says so.
EXAMPLES := $(WITH_CLI) go -C examples test -count=1 -v $(TESTFLAGS) ./...
# The end-to-end tests in which resources share what the library keeps in memory.
CONCURRENT := ^Test(ManyChainsInParallel|QuietUpdatesBesideSyncs|AQuietFollowerThatTheApplyTakesInAnotherOrder|ItemsCopiesAndCommitInOneApply|Lifecycle|DigestsOutlastARespelling)$$

.PHONY: demo test e2e e2e-provider tables concurrency soak differential bench lint check-examples apidiff

demo:
	@$(WITH_CLI) go -C internal/testprovider run ./cmd/demo

test:
	go test $(ROOTFLAGS) $(TESTFLAGS) ./...
	$(E2E) ./...
	$(EXAMPLES)

# e2e skips the slow tests that do not depend on the binary.
e2e: e2e-provider
	$(EXAMPLES)

e2e-provider:
	E2E_TABLES=$(SHARE) $(E2E) ./...

tables:
	E2E_TABLES=$(SHARE) E2E_STORIES=skip $(E2E) \
		$$(cd internal/testprovider && grep -rl --include='*_test.go' 'harness\.Table(' . | xargs -n1 dirname | sort -u)

concurrency:
	E2E_TABLES=1/1 $(E2E) -race -run='$(CONCURRENT)' ./catalog ./graphs ./triggers

soak:
	$(WITH_CLI) go -C internal/testprovider test -count=1 -timeout=0 -v ./soak $(SOAKFLAGS)

differential:
	$(WITH_CLI) go -C internal/testprovider test -count=1 -timeout=0 -v ./differential $(DIFFERENTIALFLAGS)

bench:
	go test -p=1 -run='^$$' -bench='$(BENCH)' -benchmem -timeout=0 ./...
	$(WITH_CLI) go -C internal/testprovider test -p=1 -run='^$$' -bench='$(BENCH)' -benchmem -timeout=0 ./...

lint:
	for module in $(MODULES); do (cd $$module && go mod tidy -diff && go vet ./... && golangci-lint run ./...) || exit; done

check-examples:
	$(WITH_CLI) scripts/check-examples

apidiff:
	scripts/apidiff '$(BASE)'
