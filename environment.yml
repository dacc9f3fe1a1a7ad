# The pinned toolchain. `./eltc` and `./check` install it; unpinned, the solver picks LLVM 10.
channels:
  - conda-forge
dependencies:
  # Build
  - gxx=15.3.0
  - sysroot_linux-64=2.28
  - cmake=4.4.4
  - ninja=1.13.2
  - ccache=4.14
  - mold=2.40.4
  - python=3.13.16
  - pip=26.2.1
  # Parser
  - antlr=4.13.1
  - antlr-cpp-runtime=4.13.1
  - openjdk=17.0.18
  # Core
  - llvmdev=22.1.0
  - zlib=1.3.2
  - fmt=12.2.0
  - tomlplusplus=3.3.0
  - icu=78.3
  - pcre2=10.47
  - fast_float=8.1.0
  - simdjson=4.6.11
  - pugixml=1.15
  - cli11=2.7.2
  - openssl=3.6.5
  # Local engine
  - libduckdb=1.5.1
  - orc=2.3.1
  # Checks
  - lit=22.1.1
  - gtest=1.11.0
  - gmock=1.11.0
  - clang-format=22.1.0
  - clang-tools=22.1.0
  - libclang13=22.1.0
  - ruff=0.16.9
  - mypy=1.20.0
