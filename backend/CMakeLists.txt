eltc_layer(eltc-backend sql hiveql runner)

eltc_layer(eltc-storage formats warehouse)
target_link_libraries(eltc-storage PUBLIC ${ORC_LIBRARY} ICU::uc
  ZLIB::ZLIB ${BZIP2_LIBRARY} ${ZSTD_LIBRARY} ${SNAPPY_LIBRARY} ${LZ4_LIBRARY})
set_source_files_properties(formats/Format.cpp PROPERTIES COMPILE_DEFINITIONS ELTC_ZONEINFO="${ZONEINFO_DIR}")

eltc_layer(eltc-engine local)
target_include_directories(eltc-engine SYSTEM PUBLIC ${DUCKDB_INCLUDE_DIR})

# A module, so that only `run` pays for loading DuckDB and ORC. The program exports the rest to it.
add_library(eltc-local MODULE)
# DuckDB comes first, since the loader looks for each of its 40,000 symbols in every library before it.
target_link_libraries(eltc-local PRIVATE ${DUCKDB_LIBRARY} eltc-storage eltc-engine)
