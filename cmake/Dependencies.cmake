# Everything here comes from environment.yml.
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(pugixml REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(ICU REQUIRED COMPONENTS uc i18n)
find_package(ZLIB REQUIRED)
find_package(Threads REQUIRED)
find_package(GTest REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

find_library(ANTLR_LIBRARY libantlr4-runtime.a REQUIRED)
find_path(ANTLR_INCLUDE_DIR antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_program(ANTLR_TOOL antlr4 REQUIRED)
find_library(LLVM_SUPPORT_LIBRARY libLLVMSupport.a REQUIRED)
find_library(LLVM_DEMANGLE_LIBRARY libLLVMDemangle.a REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_library(PCRE2_LIBRARY pcre2-8 REQUIRED)
find_library(DUCKDB_LIBRARY duckdb REQUIRED)
find_library(ORC_LIBRARY orc REQUIRED)
# These come with ORC and Python.
find_library(BZIP2_LIBRARY bz2 REQUIRED)
find_library(LZ4_LIBRARY lz4 REQUIRED)
find_library(SNAPPY_LIBRARY snappy REQUIRED)
find_path(ZONEINFO_DIR GMT PATH_SUFFIXES ../share/zoneinfo share/zoneinfo REQUIRED)

# conda-forge's libduckdb has no header, so it is taken from DuckDB's source release, once for each machine.
set(DUCKDB_INCLUDE_DIR ${CMAKE_PREFIX_PATH}/include/duckdb-c)
if(NOT EXISTS ${DUCKDB_INCLUDE_DIR}/duckdb.h)
  message(STATUS "Fetching duckdb.h")
  set(download ${CMAKE_BINARY_DIR}/duckdb-source)
  execute_process(
    COMMAND ${Python3_EXECUTABLE} -m pip download --quiet --no-deps --no-binary duckdb --require-hashes
            -r ${CMAKE_CURRENT_LIST_DIR}/duckdb-source.txt --dest ${download}
    COMMAND_ERROR_IS_FATAL ANY)
  file(GLOB archive ${download}/duckdb-*.tar.gz)
  file(ARCHIVE_EXTRACT INPUT ${archive} DESTINATION ${download} PATTERNS */src/include/duckdb.h)
  file(GLOB_RECURSE header ${download}/duckdb.h)
  file(COPY ${header} DESTINATION ${DUCKDB_INCLUDE_DIR})
  file(REMOVE_RECURSE ${download})
endif()
