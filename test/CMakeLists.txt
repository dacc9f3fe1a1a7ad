eltc_layer(eltc-unit-cases unit)
target_compile_options(eltc-unit-cases PRIVATE $<$<CONFIG:Release>:-O0>)

add_executable(eltc-unit)
target_link_libraries(eltc-unit PRIVATE
  eltc-unit-cases eltc-frontend eltc-passes eltc-backend eltc-storage eltc-ir GTest::gtest_main)

add_library(eltc-faults MODULE faults/Interposer.cpp)
