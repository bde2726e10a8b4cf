alignscope_program(alignscope-cli
  cli/apply.cpp cli/command_line.cpp cli/console.cpp cli/dictionary.cpp cli/eval.cpp cli/evaluation_report.cpp
  cli/fit.cpp cli/info.cpp cli/inputs.cpp cli/main.cpp cli/mmd.cpp cli/recipe.cpp cli/reference.cpp cli/translate.cpp)
target_link_libraries(alignscope-cli PRIVATE core_io CLI11::CLI11)
target_compile_definitions(alignscope-cli PRIVATE ALIGNSCOPE_VERSION="${PROJECT_VERSION}")
target_precompile_headers(alignscope-cli PRIVATE <Eigen/Core> <filesystem> <nlohmann/json.hpp>)
