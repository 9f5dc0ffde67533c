# demo and test need only Go and make. They use the terraform or tofu that
# TF_ACC_TERRAFORM_PATH names, or one on PATH, or else download Terraform.

MODULES := . internal/testprovider examples
# Flags for go test, such as -race.
TESTFLAGS ?=
BENCH ?= .
# The released commit, against which apidiff compares.
BASE ?= ac5abf1
SOAKFLAGS ?= -soak.seeds=10 -soak.steps=50
DIFFERENTIALFLAGS ?= -differential.seeds=20 -differential.steps=8

WITH_CLI := scripts/with-cli

.PHONY: demo test e2e soak differential bench lint check-examples apidiff

demo:
	@$(WITH_CLI) go -C internal/testprovider run ./cmd/demo

test:
	go test $(TESTFLAGS) ./...
	@$(MAKE) --no-print-directory e2e

# The examples run verbosely, so that a test which lacks PostgreSQL says so.
e2e:
	$(WITH_CLI) go -C internal/testprovider test -count=1 -timeout=40m $(TESTFLAGS) ./...
	$(WITH_CLI) go -C examples test -count=1 -v $(TESTFLAGS) ./...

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
