eltc_layer(eltc-frontend ${CMAKE_CURRENT_SOURCE_DIR})
