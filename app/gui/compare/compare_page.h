#pragma once

#include "app/gui/jobs/job_queue.h"
#include "core/analysis/compare/compare.h"
#include "core/analysis/compare/sample_files.h"
#include "widgets/common/selection.h"

#include <QElapsedTimer>
#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace alignscope {

class Card;
class ChartPlot;
class CloudView;
class Exporter;
class Notice;
class OptionForm;
class SampleForm;
class SetupFold;
class SheetView;
class TabbedCard;
struct DifferencePicture;

/// Whether sets differ, and where: the answer, the atlas, the regions and the permutations.
class ComparePage : public QWidget
{
    Q_OBJECT

public:
    ComparePage(JobPool &pool, Exporter &exporter, QWidget *parent = nullptr);

    /// Enters the files, and compares them if that gives two sets.
    void compare(const SampleFiles &files);
    /// One is added to the form's files, and several take their place. It compares if that gives two sets.
    void takeFiles(const std::vector<Path> &paths);

    /// Null until one has finished.
    const std::shared_ptr<const SampleComparison> &comparison() const { return m_comparison; }
    /// There must be a comparison.
    void saveReport(const Path &path, bool withLabels);
    bool isBusy() const { return m_comparing.isBusy() || m_drawing.isBusy() || m_listing.isBusy(); }

Q_SIGNALS:
    void failed(const QString &message);

private:
    void layOut();
    void connectForm();
    void listColumns();
    void addExports();
    void start();
    void setRunning(bool running, const QString &status = {});
    void fail(const QString &message);
    void showComparison(const SampleFiles &files, const std::shared_ptr<const SampleComparison> &comparison);
    void showFindings();
    void showDifference(size_t which);
    void showPicture(const DifferencePicture &picture);
    void showChosenRegion();

    JobPool &m_pool;
    Exporter &m_exporter;
    SampleForm *m_form;
    OptionForm *m_options;
    SetupFold *m_fold;
    QPushButton *m_start;
    QPushButton *m_stop;
    QPushButton *m_export;
    QLabel *m_status;
    Notice *m_notice;
    Notice *m_answer;
    QComboBox *m_shown;
    QLabel *m_atlasNote;
    CloudView *m_view;
    Card *m_atlasCard;
    SheetView *m_regions;
    ChartPlot *m_permutations;
    ChartPlot *m_effects;
    Card *m_regionsCard;
    TabbedCard *m_plots;
    QWidget *m_findings;

    SampleFiles m_files; ///< Of the comparison.
    std::shared_ptr<const SampleComparison> m_comparison;
    std::vector<SelectionPtr> m_pointsOfRegion;
    QElapsedTimer m_clock;
    JobQueue m_comparing;
    JobQueue m_drawing;
    Path m_listedFile; ///< Whose columns the form offers.
    JobQueue m_listing;
};

} // namespace alignscope
