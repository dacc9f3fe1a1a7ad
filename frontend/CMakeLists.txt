eltc_layer(eltc-frontend ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(eltc-frontend PRIVATE eltc-grammar)
