eltc_layer(eltc-driver driver explain)

eltc_layer(eltc-main eltc)
target_compile_definitions(eltc-main PRIVATE ELTC_VERSION="${PROJECT_VERSION}")

add_executable(eltc)
target_link_libraries(eltc PRIVATE eltc-main eltc-driver eltc-frontend eltc-passes eltc-backend eltc-ir)
# Modules use the program's one copy of LLVM Support.
set_target_properties(eltc PROPERTIES ENABLE_EXPORTS ON LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,${LLVM_SUPPORT_LIBRARY}")
add_dependencies(eltc eltc-local)
