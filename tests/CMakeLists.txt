find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

set(release_optimisation -O1)
add_custom_target(cpp_tests)
add_custom_target(tests DEPENDS alignscope alignscope-cli cpp_tests)

alignscope_library(test_support FILES support/support.cpp LINK core Qt6::Test hwy::hwy)
target_precompile_headers(test_support PRIVATE <Eigen/Core> <QTest> <filesystem> <random> <sstream>)
set_source_files_properties(support/support.cpp PROPERTIES
    COMPILE_DEFINITIONS ALIGNSCOPE_REPOSITORY="${PROJECT_SOURCE_DIR}")

# alignscope_test(FILE [WINDOW]): a WINDOW test also runs a second time without OpenGL.
function(alignscope_test file)
    cmake_path(GET file STEM name)
    add_executable(${name} ${file})
    alignscope_configure(${name})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE test_support)
    add_dependencies(cpp_tests ${name})
    add_test(${name} ${name})
    if(ARGV1 STREQUAL WINDOW)
        target_link_libraries(${name} PRIVATE gui)
        target_precompile_headers(${name} REUSE_FROM widgets)
        add_test(${name}_without_opengl ${name} -platform offscreen)
    else()
        target_precompile_headers(${name} REUSE_FROM test_support)
    endif()
endfunction()

file(GLOB_RECURSE engine_tests CONFIGURE_DEPENDS core/tst_*.cpp)
foreach(file ${engine_tests})
    alignscope_test(${file})
endforeach()
file(GLOB_RECURSE window_tests CONFIGURE_DEPENDS app/tst_*.cpp widgets/tst_*.cpp)
foreach(file ${window_tests})
    alignscope_test(${file} WINDOW)
endforeach()

file(GLOB program_tests CONFIGURE_DEPENDS app/test_*.py)
foreach(file ${program_tests})
    cmake_path(GET file STEM name)
    add_test(NAME ${name} COMMAND ${Python_EXECUTABLE} -B ${file} -v)
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "ALIGNSCOPE_BIN=${PROJECT_BINARY_DIR}/bin;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support:${ALIGNSCOPE_PYARROW}")
endforeach()

if(TARGET alignscope-python)
    add_dependencies(tests alignscope-python)
    add_test(NAME python_package WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
        COMMAND ${Python_EXECUTABLE} -B -m pytest -p no:cacheprovider -rs tests/python)
    set_tests_properties(python_package PROPERTIES
        ENVIRONMENT "ALIGNSCOPE_BIN=${PROJECT_BINARY_DIR}/bin;PYTHONPATH=${PROJECT_BINARY_DIR}/python:${ALIGNSCOPE_PYARROW}")
endif()

add_executable(bench_engine benchmarks/bench_engine.cpp)
alignscope_configure(bench_engine)
target_link_libraries(bench_engine PRIVATE core)
add_dependencies(tests bench_engine)

add_executable(bench_window benchmarks/bench_window.cpp)
alignscope_configure(bench_window)
target_link_libraries(bench_window PRIVATE gui)
add_dependencies(tests bench_window)

# Without Clang's fuzzer it is only compiled, so that it keeps up with the readers.
if(ALIGNSCOPE_SANITIZE STREQUAL address)
    add_executable(fuzz_readers fuzz/fuzz_readers.cpp)
    target_link_options(fuzz_readers PRIVATE -fsanitize=fuzzer)
else()
    add_library(fuzz_readers OBJECT fuzz/fuzz_readers.cpp)
endif()
alignscope_configure(fuzz_readers)
target_link_libraries(fuzz_readers PRIVATE core)
add_dependencies(tests fuzz_readers)
