eltc_layer(eltc-passes ${CMAKE_CURRENT_SOURCE_DIR})
