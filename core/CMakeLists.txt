# One target a folder, each depending only on those above it. None uses Qt.

if(ALIGNSCOPE_SANITIZE)
  # The kernels parse nothing, and would crawl under the fuzzer's counters.
  add_compile_options(-O1 "$<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:NAME>,core_compute>>:-fsanitize=undefined,fuzzer-no-link>")
endif()

alignscope_library(core_data LINK Eigen3::Eigen PRIVATE ICU::uc SOURCES
  data/embedding_set.cpp data/languages.cpp data/lexicon.cpp data/random.cpp data/synthetic.cpp data/text.cpp)
target_precompile_headers(core_data PRIVATE
  <Eigen/Core> <filesystem> <functional> <map> <memory> <optional> <random> <sstream> <unordered_map> <variant>)

# The files that Highway compiles once for each instruction set, and those with OpenMP, need flags of their own.
alignscope_library(core_compute LINK core_data PRIVATE OpenMP::OpenMP_CXX hwy::hwy hwy::hwy_contrib ${DNNL_LIBRARY} SOURCES
  compute/decompose.cpp compute/kernel.cpp compute/mmd.cpp compute/mmd_plain.cpp compute/mmd_tile.cpp
  compute/permutation_test.cpp compute/polynomial_mmd.cpp compute/product.cpp compute/rows.cpp compute/scheduler.cpp
  compute/sort.cpp compute/team.cpp compute/top_k.cpp compute/top_k_screened.cpp compute/top_k_tile.cpp)

alignscope_library(core_model PCH_FROM core_data LINK core_compute SOURCES
  model/chain.cpp model/forest.cpp model/options.cpp)

alignscope_library(core_retrieve PCH_FROM core_data LINK core_model SOURCES
  retrieve/matching.cpp retrieve/precision.cpp retrieve/retrieval.cpp retrieve/spaces.cpp retrieve/translations.cpp)

alignscope_library(core_learn PCH_FROM core_data LINK core_retrieve SOURCES
  learn/channel.cpp learn/channel_judges.cpp learn/channel_mmd.cpp learn/channel_paired.cpp
  learn/channel_reconstruction.cpp learn/channel_sinkhorn.cpp learn/compressor.cpp learn/kernel_options.cpp
  learn/network.cpp learn/optimiser.cpp learn/random_forest.cpp learn/trainable_map.cpp learn/training.cpp)

alignscope_library(core_align PCH_FROM core_data LINK core_learn SOURCES
  align/auto_recipe.cpp align/corrections.cpp align/fit.cpp align/judging/evidence.cpp align/judging/suggestions.cpp
  align/judging/verdict.cpp align/methods.cpp align/one_sided.cpp align/paper_methods.cpp align/recipes.cpp
  align/run.cpp align/run_record.cpp align/run_spec.cpp align/stages/channel_network.cpp align/stages/closed_form.cpp
  align/stages/cluster_seed.cpp align/stages/compress.cpp align/stages/match.cpp align/stages/moments.cpp
  align/stages/normalise.cpp align/stages/race.cpp align/stages/refine.cpp align/stages/resume.cpp
  align/stages/seed.cpp align/stages/stage.cpp align/state.cpp)

alignscope_library(core_io PCH_FROM core_data LINK core_align ICU::uc nlohmann_json::nlohmann_json PRIVATE LibArchive::LibArchive SOURCES
  io/lists/dictionary_file.cpp io/lists/list_rows.cpp io/lists/pair_file.cpp io/lists/score_file.cpp
  io/stored/dataset_files.cpp io/stored/map_file.cpp io/stored/mapping_tensors.cpp io/stored/matrix_map.cpp
  io/stored/recipe_file.cpp io/stored/workspace_file.cpp io/streams/archive.cpp io/streams/fields.cpp
  io/streams/files.cpp io/streams/foreign_files.cpp io/streams/json.cpp io/streams/line_reader.cpp
  io/streams/table.cpp io/vectors/binary_values.cpp io/vectors/delimited_vectors.cpp io/vectors/fasttext.cpp
  io/vectors/fvecs.cpp io/vectors/label_files.cpp io/vectors/npy.cpp io/vectors/projector_folder.cpp
  io/vectors/row_collector.cpp io/vectors/safetensors.cpp io/vectors/table_layout.cpp io/vectors/text_vectors.cpp
  io/vectors/vector_files.cpp io/vectors/vector_writer.cpp io/vectors/word2vec_binary.cpp io/vectors/word2vec_text.cpp)

alignscope_library(core_workflow PCH_FROM core_data LINK core_io SOURCES
  workflow/apply_map.cpp workflow/corrected_dictionary.cpp workflow/dataset.cpp workflow/repeat_command.cpp
  workflow/scoring.cpp workflow/similarity.cpp workflow/timeline.cpp)

alignscope_library(core_analysis PCH_FROM core_data LINK core_workflow SOURCES
  analysis/chart.cpp analysis/comparison.cpp analysis/diagnostics.cpp analysis/drift.cpp analysis/landscape.cpp
  analysis/map_study.cpp analysis/plane_landscape.cpp analysis/rotation_sums.cpp analysis/shared_axes.cpp)

alignscope_library(core_toy PCH_FROM core_data LINK core_analysis SOURCES
  toy/toy.cpp toy/toy_landscape.cpp toy/toy_training.cpp toy/witness.cpp)

alignscope_library(core_sweep PCH_FROM core_data LINK core_toy SOURCES
  sweep/job_script.cpp sweep/sweep.cpp sweep/sweep_file.cpp sweep/sweep_results.cpp)

alignscope_library(core_papers PCH_FROM core_data LINK core_sweep SOURCES
  papers/experiments.cpp papers/hamilton.cpp papers/lab.cpp papers/yang.cpp)

add_library(core ALIAS core_papers)
