# Compiler settings for a target of ours. Targets that share a precompiled header must have the same ones.
function(alignscope_configure target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -fno-math-errno
    $<$<CONFIG:Release>:-O2> $<$<BOOL:${ALIGNSCOPE_WERROR}>:-Werror>)
  # The scheduler owns the threads.
  target_compile_definitions(${target} PUBLIC EIGEN_DONT_PARALLELIZE)
endfunction()

# alignscope_library(NAME [MOC] [PCH_FROM target] [LINK public libraries...] [PRIVATE libraries...] SOURCES files...)
function(alignscope_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MOC" "PCH_FROM" "SOURCES;LINK;PRIVATE")
  add_library(${name} STATIC ${arg_SOURCES})
  alignscope_configure(${name})
  target_link_libraries(${name} PUBLIC ${arg_LINK} PRIVATE ${arg_PRIVATE})
  # Each moc file is a compilation of its own, so only targets with signals get one.
  set_target_properties(${name} PROPERTIES AUTOMOC ${arg_MOC})
  if(arg_PCH_FROM)
    target_precompile_headers(${name} REUSE_FROM ${arg_PCH_FROM})
  endif()
endfunction()

function(alignscope_program name)
  add_executable(${name} ${ARGN})
  alignscope_configure(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()
