set positional-arguments

judge := env_var_or_default("CARGO_TARGET_DIR", "target") / "release/judge"

[private]
default:
    @"{{ just_executable() }}" --list --unsorted

# The binary bundles cases/ and solutions/, so `cargo run` would build for minutes after each new case.
[private]
build:
    @if [ ! -x "{{ judge }}" ] || [ -n "$(find src Cargo.toml Cargo.lock -newer "{{ judge }}")" ]; then cargo build --release; fi

# Make cases from a problem's page
import *arguments: build
    @"{{ judge }}" import "$@"

# Find a solution's first failure, and its cause
check *arguments: build
    @"{{ judge }}" check "$@"

# Judge every solution on every case
run *arguments: build
    @"{{ judge }}" run "$@"

# Add a case: just add NAME [FILE]
add *arguments: build
    @"{{ judge }}" add "$@"

# Show why a solution is wrong
explain *arguments: build
    @"{{ judge }}" explain "$@"

# Find the smallest input that breaks a solution
stress *arguments: build
    @"{{ judge }}" stress "$@"

# Time the solutions against each other
bench *arguments: build
    @"{{ judge }}" bench "$@"

# Start a problem
init *arguments:
    cargo run --release -- init "$@"

# Show the toolchains and the protections
doctor: build
    @"{{ judge }}" doctor

# Run the tests
test *arguments:
    cargo test "$@"

# Run the linters and type checkers of every language
lint:
    bash .ci/lint

# Run all that CI does
ci:
    bash .ci/run

# Time the judge beside its peers; needs pypy3
compare *parts:
    cargo build --release
    python3 -m venv target/peers
    target/peers/bin/pip install --quiet online-judge-tools bapctools hypothesis setuptools
    python3 -B benches/compare.py "{{ judge }}" target/peers/bin "$@"
