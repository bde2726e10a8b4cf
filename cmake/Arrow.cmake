# Apache Arrow, for Parquet. It is optional: Debian has none, so ./dev gets Apache's own Python wheel, which holds the
# C++ libraries and their headers. Sets the target `arrow_parquet`, and for a wheel `arrow_wheel_libraries`.

file(STRINGS ${PROJECT_SOURCE_DIR}/dev version_line REGEX "^pyarrow_version=")
string(REPLACE "pyarrow_version=" "" pyarrow_version "${version_line}")
set(ALIGNSCOPE_PYARROW ${cache_folder}/alignscope/pyarrow-${pyarrow_version} CACHE PATH
  "A folder into which pip has installed pyarrow")
if(SKBUILD AND Python_FOUND)
  # pip has brought it for this build.
  execute_process(OUTPUT_VARIABLE ALIGNSCOPE_PYARROW OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET COMMAND
    ${Python_EXECUTABLE} -c "from importlib.metadata import distribution; print(distribution('pyarrow').locate_file(''))")
endif()
option(ALIGNSCOPE_PARQUET "Read and write Parquet, if Apache Arrow is found" ON)

if(ALIGNSCOPE_PARQUET)
  file(GLOB arrow_wheel_libraries ${ALIGNSCOPE_PYARROW}/pyarrow/libparquet.so.* ${ALIGNSCOPE_PYARROW}/pyarrow/libarrow.so.*)
  if(NOT arrow_wheel_libraries)
    find_package(Parquet CONFIG QUIET)
  endif()
endif()

if(arrow_wheel_libraries)
  add_library(arrow_parquet INTERFACE)
  target_include_directories(arrow_parquet SYSTEM INTERFACE ${ALIGNSCOPE_PYARROW}/pyarrow/include)
  target_link_libraries(arrow_parquet INTERFACE ${arrow_wheel_libraries})
elseif(Parquet_FOUND)
  add_library(arrow_parquet INTERFACE)
  target_link_libraries(arrow_parquet INTERFACE Parquet::parquet_shared)
else()
  message(STATUS "Building without Parquet, for want of Apache Arrow")
endif()
