alignscope_library(cli_figures PRIVATE plots LINK core PCH_FROM plots SOURCES cli/figures.cpp)

alignscope_program(alignscope-cli
  cli/apply.cpp cli/command_line.cpp cli/console.cpp cli/dictionary.cpp cli/drift.cpp cli/eval.cpp
  cli/evaluation_report.cpp cli/fit.cpp cli/info.cpp cli/inputs.cpp cli/landscape.cpp cli/main.cpp cli/matrix.cpp
  cli/mmd.cpp cli/recipe.cpp cli/reference.cpp cli/reproduce.cpp cli/shell_help.cpp cli/similarity.cpp cli/suggest.cpp
  cli/sweep.cpp cli/translate.cpp)
target_link_libraries(alignscope-cli PRIVATE cli_figures CLI11::CLI11)
target_precompile_headers(alignscope-cli PRIVATE <Eigen/Core> <filesystem> <nlohmann/json.hpp>)

# All of the window but main(), so that tests can drive it.
alignscope_library(gui MOC PCH_FROM widgets LINK widgets SOURCES
  gui/align/align_page.cpp gui/align/cloud_pane.cpp gui/align/corrector.cpp gui/align/drift_card.cpp
  gui/align/export_menu.cpp gui/align/exporter.cpp gui/align/inspector.cpp gui/align/picture_card.cpp
  gui/align/previewer.cpp gui/align/run_controls.cpp gui/align/run_sheet.cpp gui/experiments/experiments_page.cpp
  gui/jobs/follower.cpp gui/jobs/run_feed.cpp gui/jobs/trainer.cpp gui/jobs/worker.cpp gui/launch.cpp
  gui/main_window.cpp gui/session/run_shelf.cpp gui/session/session.cpp gui/toy/toy_lab.cpp gui/toy/toy_page.cpp
  gui/workspace/content_hash.cpp gui/workspace/keeper.cpp gui/workspace/recent_workspaces.cpp
  gui/workspace/workspace_opener.cpp)

alignscope_program(alignscope gui/main.cpp)
target_link_libraries(alignscope PRIVATE gui)

set_source_files_properties(cli/command_line.cpp gui/launch.cpp PROPERTIES
  COMPILE_DEFINITIONS ALIGNSCOPE_VERSION="${PROJECT_VERSION}")
