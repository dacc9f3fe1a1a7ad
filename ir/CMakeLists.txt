eltc_layer(eltc-ir ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(eltc-ir PUBLIC
  ${LLVM_SUPPORT_LIBRARY} ${LLVM_DEMANGLE_LIBRARY} ZLIB::ZLIB ${ZSTD_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS}
  ${PCRE2_LIBRARY} simdjson::simdjson pugixml::pugixml ICU::uc)
