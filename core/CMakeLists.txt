# One target a folder, each depending only on those above it. None uses Qt.

if(ALIGNSCOPE_SANITIZE STREQUAL thread)
  add_compile_options(-O1)
elseif(ALIGNSCOPE_SANITIZE)
  # The kernels parse nothing, and would crawl under the fuzzer's counters.
  add_compile_options(-O1 "$<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,core_compute>>:-fsanitize=undefined,fuzzer-no-link>")
endif()

alignscope_library(core_data FOLDERS data LINK Eigen3::Eigen PRIVATE ICU::uc)
target_precompile_headers(core_data PRIVATE
  <Eigen/Core> <filesystem> <functional> <map> <memory> <optional> <random> <sstream> <unordered_map> <variant>)

# Highway includes its files again for each instruction set, so they stay units of their own.
set(vector_loops compute/eigensolver_loops.cpp compute/mmd_tile.cpp compute/softmax.cpp compute/top_k_approximate.cpp
  compute/top_k_screened.cpp compute/top_k_tile.cpp)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  # GCC 12 crashes on arm_sve.h after a precompiled header.
  set_source_files_properties(${vector_loops} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
endif()
alignscope_library(core_compute FILES ${vector_loops} compute/executor.cpp FOLDERS compute
  PCH_FROM core_data LINK core_data PRIVATE ${OpenMP_CXX_LIBRARIES} TBB::tbb hwy::hwy hwy::hwy_contrib ${DNNL_LIBRARY})
if(ALIGNSCOPE_SANITIZE)
  # Its flags then differ from those of the precompiled header.
  set_target_properties(core_compute PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
endif()
if(ALIGNSCOPE_SANITIZE STREQUAL thread)
  # The vector loops start no threads and would crawl. oneTBB's own tasks would be seen without its locks.
  set_source_files_properties(${vector_loops} compute/executor.cpp PROPERTIES
    COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS ALIGNSCOPE_THREAD_SANITIZER)
endif()
alignscope_library(core_model FOLDERS model PCH_FROM core_data LINK core_compute)
alignscope_library(core_retrieve FOLDERS retrieve PCH_FROM core_data LINK core_model)
alignscope_library(core_estimate FOLDERS estimate PCH_FROM core_data LINK core_retrieve)
alignscope_library(core_learn FOLDERS learn PCH_FROM core_data LINK core_estimate)
alignscope_library(core_judge FOLDERS judge PCH_FROM core_data LINK core_learn)
alignscope_library(core_align FOLDERS align PCH_FROM core_data LINK core_judge)
alignscope_library(core_join FOLDERS join PCH_FROM core_data LINK core_align)
alignscope_library(core_json_records FILES io/tables/json_record.cpp PRIVATE simdjson::simdjson)
if(ALIGNSCOPE_HDF5)
  alignscope_leave_out(io/tables/without_hdf5.cpp)
endif()
alignscope_library(core_io FOLDERS io/lists io/stored io/streams io/tables io/vectors PCH_FROM core_data
  LINK core_join ICU::uc nlohmann_json::nlohmann_json
  PRIVATE core_json_records LibArchive::LibArchive ZLIB::ZLIB ${CSV_LIBRARY} ${CMAKE_DL_LIBS})
if(ALIGNSCOPE_HDF5)
  alignscope_sources(core_io io/hdf5)
  target_include_directories(core_io SYSTEM PRIVATE ${hdf5_headers})
  target_link_libraries(core_io PRIVATE ${hdf5_libraries})
endif()
alignscope_library(core_workflow FOLDERS workflow PCH_FROM core_data LINK core_io)
alignscope_library(core_analysis FOLDERS analysis PCH_FROM core_data LINK core_workflow)
alignscope_library(core_report FOLDERS report PCH_FROM core_data LINK core_analysis)
alignscope_embed(core_report ${PROJECT_SOURCE_DIR}/resources/report)
alignscope_library(core_toy FOLDERS toy PCH_FROM core_data LINK core_report)
alignscope_library(core_sweep FOLDERS sweep PCH_FROM core_data LINK core_toy)
alignscope_library(core_papers FOLDERS papers PCH_FROM core_data LINK core_sweep)

add_library(core ALIAS core_papers)

# The programs load it from ../lib/alignscope when they first meet a Parquet file.
if(TARGET arrow_parquet)
  add_library(alignscope-parquet MODULE)
  alignscope_sources(alignscope-parquet io/arrow)
  alignscope_configure(alignscope-parquet)
  target_link_libraries(alignscope-parquet PRIVATE arrow_parquet)
  set_target_properties(alignscope-parquet PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/alignscope INSTALL_RPATH $ORIGIN)
  add_dependencies(core_papers alignscope-parquet)
endif()
