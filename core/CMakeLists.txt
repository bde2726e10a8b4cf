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
  align/auto_recipe.cpp align/cluster_seed.cpp align/corrections.cpp align/evidence.cpp align/fit.cpp
  align/methods.cpp align/moments.cpp align/one_sided.cpp align/paper_methods.cpp align/recipes.cpp align/run.cpp
  align/run_record.cpp align/run_spec.cpp align/stage.cpp align/stage_closed_form.cpp align/stage_compress.cpp
  align/stage_match.cpp align/stage_normalise.cpp align/stage_race.cpp align/stage_refine.cpp align/stage_resume.cpp
  align/stage_seed.cpp align/state.cpp align/suggestions.cpp align/verdict.cpp align/wiring.cpp)

alignscope_library(core_io PCH_FROM core_data LINK core_align ICU::uc nlohmann_json::nlohmann_json PRIVATE LibArchive::LibArchive SOURCES
  io/archive.cpp io/binary_values.cpp io/dataset_files.cpp io/delimited_vectors.cpp io/dictionary_file.cpp
  io/fasttext.cpp io/fields.cpp io/files.cpp io/fvecs.cpp io/job_script.cpp io/json.cpp io/label_files.cpp
  io/line_reader.cpp io/list_rows.cpp io/map_file.cpp io/mapping_tensors.cpp io/matrix_map.cpp io/npy.cpp
  io/other_files.cpp io/pair_file.cpp io/projector_folder.cpp io/recipe_file.cpp io/row_collector.cpp
  io/safetensors.cpp io/score_file.cpp io/sweep_file.cpp io/table.cpp io/table_layout.cpp io/text_vectors.cpp
  io/vector_files.cpp io/vector_writer.cpp io/word2vec_binary.cpp io/word2vec_text.cpp io/workspace_file.cpp)

alignscope_library(core_experiments PCH_FROM core_data LINK core_io SOURCES
  experiments/apply_map.cpp experiments/chart.cpp experiments/comparison.cpp experiments/corrected_dictionary.cpp
  experiments/dataset.cpp experiments/diagnostics.cpp experiments/drift.cpp experiments/landscape.cpp
  experiments/map_study.cpp experiments/papers/experiments.cpp experiments/papers/hamilton.cpp
  experiments/papers/lab.cpp experiments/papers/yang.cpp experiments/plane_landscape.cpp
  experiments/repeat_command.cpp experiments/rotation_sums.cpp experiments/scoring.cpp experiments/shared_axes.cpp
  experiments/similarity.cpp experiments/sweep.cpp experiments/sweep_view.cpp experiments/timeline.cpp
  experiments/toy.cpp experiments/toy_landscape.cpp experiments/toy_training.cpp experiments/witness.cpp)
