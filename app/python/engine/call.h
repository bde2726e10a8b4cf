#pragma once

#include "core/compute/scheduler.h"

#include <nanobind/nanobind.h>

#include <condition_variable>
#include <optional>
#include <string>

namespace alignscope::python {

namespace nb = nanobind;

/// One call from Python into the engine.
///
/// The work runs without the GIL and with all signals blocked, since oneDNN does not survive a signal handler on its
/// thread. It must not touch a Python object, except through onCaller().
class Call
{
public:
    /// `threads` is as the flag takes it. `warn` takes a message, and `progress`, if any, a title and a line.
    Call(const std::string &threads, nb::object warn, nb::object progress);

    /// Runs the work on a thread of its own, while this one answers signals, shows progress and serves onCaller().
    /// If Python raises an exception in any of these, that stops the work and is thrown. So is any of the work's.
    void run(const std::string &title, const std::function<void()> &body);
    /// The same, but work of that few floating-point operations stays on this thread, where it may not use this object.
    void run(const std::string &title, double operations, const std::function<void()> &body);

    /// From the work: waits until the calling thread has run `task` with the GIL. After a stop it does nothing.
    void onCaller(const std::function<void()> &task);
    /// From the work, or from the calling thread while none runs.
    void warn(const std::vector<std::string> &messages);
    /// From any thread that takes part in the work.
    void setProgress(const std::string &title, double fraction);
    void requestStop() { m_stop.request_stop(); }

private:
    void work(const std::string &title, const std::function<void()> &body);
    void serveUntilDone();

    Executor *m_executor;
    nb::object m_warn;
    nb::object m_showProgress;
    std::stop_source m_stop;
    bool m_running = false;

    std::mutex m_mutex; ///< Guards all below.
    std::condition_variable_any m_changed;
    const std::function<void()> *m_task = nullptr;
    bool m_done = false;
    std::exception_ptr m_failure;
    std::string m_title;
    double m_fraction = 0;
};

/// Once, as the module loads: makes calls safe after a fork, and in daemon threads when the interpreter exits.
void prepareForForkAndExit();

} // namespace alignscope::python
