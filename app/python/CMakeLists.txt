# The package alignscope. pip builds it through pyproject.toml. An ordinary build puts it in python/, for the tests.

set(release_optimisation -O1)

nanobind_add_module(alignscope-python STABLE_ABI NB_STATIC NB_SUPPRESS_WARNINGS NOMINSIZE PROTECT_STACK)
alignscope_sources(alignscope-python engine)
alignscope_configure(alignscope-python)
target_include_directories(alignscope-python PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(alignscope-python PRIVATE core_report)
# HDF5 is left to h5py, as in the wheel. The interpreter may have loaded libraries that clash with those of ours.
if(ALIGNSCOPE_HDF5)
  target_sources(alignscope-python PRIVATE ${PROJECT_SOURCE_DIR}/core/io/tables/without_hdf5.cpp)
  target_link_options(alignscope-python PRIVATE LINKER:--as-needed)
endif()
# Other modules in the interpreter have their own Eigen and their own JSON.
target_link_options(alignscope-python PRIVATE LINKER:--exclude-libs,ALL)

set(package ${PROJECT_BINARY_DIR}/python/alignscope)
set_target_properties(alignscope-python PROPERTIES OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY ${package})
set(samples ${PROJECT_SOURCE_DIR}/resources/sample ${PROJECT_SOURCE_DIR}/resources/cells ${PROJECT_SOURCE_DIR}/resources/batches)

if(SKBUILD)
  install(TARGETS alignscope-python DESTINATION alignscope)
  install(DIRECTORY ${samples} DESTINATION alignscope/samples)
else()
  file(COPY ${samples} DESTINATION ${package}/samples)
  file(GLOB sources CONFIGURE_DEPENDS alignscope/*.py alignscope/*.pyi alignscope/py.typed)
  foreach(source ${sources})
    cmake_path(GET source FILENAME name)
    file(CREATE_LINK ${source} ${package}/${name} SYMBOLIC)
  endforeach()
endif()
