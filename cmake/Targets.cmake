# Folders that only wire things together lower this, as they compile quicker and run no slower.
set(release_optimisation -O2)

# Compiler settings for a target of ours. Targets that share a precompiled header must have the same ones.
function(alignscope_configure target)
  target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -fno-math-errno
    $<$<CONFIG:Release>:${release_optimisation}> $<$<BOOL:${ALIGNSCOPE_WERROR}>:-Werror>)
  # From version 13 on, GCC turns these on only at -O2, and refuses a precompiled header that differs in them.
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13
      AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
    target_compile_options(${target} PRIVATE -munroll-only-small-loops -mvzeroupper)
  endif()
  # Programs share the precompiled headers of libraries, so they need the same kind of code.
  get_target_property(type ${target} TYPE)
  if(type STREQUAL EXECUTABLE AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    target_compile_options(${target} PRIVATE -fPIC)
  endif()
  # The scheduler owns the threads.
  target_compile_definitions(${target} PUBLIC EIGEN_DONT_PARALLELIZE)
endfunction()

# Gives a target the sources in these folders and below them. Each folder is compiled as one unit, since parsing and
# instantiating Eigen and Qt again for each small file is most of the cost. So file-local names must differ in a folder.
function(alignscope_sources target)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME unit)
    get_source_file_property(owner ${source} ALIGNSCOPE_TARGET)
    if(NOT owner)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit} ALIGNSCOPE_TARGET ${target})
      target_sources(${target} PRIVATE ${source})
    endif()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ALIGNSCOPE_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Gives a target single files, which alignscope_sources() then leaves out of their folders' units.
function(alignscope_files target)
  set_source_files_properties(${ARGN} PROPERTIES ALIGNSCOPE_TARGET ${target})
  target_sources(${target} PRIVATE ${ARGN})
endfunction()

# Keeps alignscope_sources() from taking these files.
function(alignscope_leave_out)
  set_source_files_properties(${ARGN} PROPERTIES ALIGNSCOPE_TARGET nobody)
endfunction()

# alignscope_library(NAME [MOC] [PCH_FROM target] [LINK public libraries...] [PRIVATE libraries...]
#                    [FILES files...] [FOLDERS folders...])
function(alignscope_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "MOC" "PCH_FROM" "FILES;FOLDERS;LINK;PRIVATE")
  add_library(${name} STATIC)
  if(arg_FILES)
    alignscope_files(${name} ${arg_FILES})
  endif()
  if(arg_FOLDERS)
    alignscope_sources(${name} ${arg_FOLDERS})
  endif()
  alignscope_configure(${name})
  target_link_libraries(${name} PUBLIC ${arg_LINK} PRIVATE ${arg_PRIVATE})
  # The moc files are one more compilation, so only targets with signals get one.
  set_target_properties(${name} PROPERTIES AUTOMOC ${arg_MOC})
  if(arg_PCH_FROM)
    target_precompile_headers(${name} REUSE_FROM ${arg_PCH_FROM})
  endif()
endfunction()

function(alignscope_program name)
  add_executable(${name})
  alignscope_configure(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# Lets a target include each text file of the folder as a string literal: "embedded/NAME.inc".
function(alignscope_embed target folder)
  file(GLOB files CONFIGURE_DEPENDS ${folder}/*)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  foreach(file ${files})
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/embedded/${name}.inc
      CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
  endforeach()
  target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
endfunction()
