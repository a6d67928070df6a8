package io.pumphouse.app.crash;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.Method;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.connect.ListeningConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.EventRequestManager;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Holds one thread of another JVM at a boundary, so that the product needs no hooks. The other threads run on. */
final class Debugger {
    private final ListeningConnector connector = Bootstrap.virtualMachineManager().listeningConnectors().stream()
            .filter(candidate -> candidate.name().equals("com.sun.jdi.SocketListen"))
            .findFirst()
            .orElseThrow();
    private final Map<String, Connector.Argument> arguments = connector.defaultArguments();
    private final String address;
    private VirtualMachine machine;
    private @Nullable Boundary armed;
    private @Nullable EventSet held;

    /** Listens on loopback for a JVM that is started with {@link #jvmOption}. */
    Debugger() throws IOException, IllegalConnectorArgumentsException {
        arguments.get("localAddress").setValue("127.0.0.1");
        arguments.get("timeout").setValue(Long.toString(Patience.LIMIT.toMillis()));
        String listening = connector.startListening(arguments);
        address = "127.0.0.1" + listening.substring(listening.lastIndexOf(':'));
    }

    String jvmOption() {
        return "-agentlib:jdwp=transport=dt_socket,server=n,suspend=n,address=" + address;
    }

    void attach() throws IOException, IllegalConnectorArgumentsException {
        try {
            machine = connector.accept(arguments);
        } finally {
            connector.stopListening(arguments);
        }
        Thread events = new Thread(this::follow, "debugger");
        events.setDaemon(true);
        events.start();
    }

    synchronized void arm(Boundary boundary) {
        armed = boundary;
        ClassPrepareRequest loading = machine.eventRequestManager().createClassPrepareRequest();
        loading.addClassFilter(boundary.type);
        loading.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        loading.enable();
        machine.classesByName(boundary.type).stream()
                .filter(ReferenceType::isPrepared)
                .forEach(this::setBreakpoint);
    }

    synchronized void disarm() {
        armed = null;
        EventRequestManager requests = machine.eventRequestManager();
        requests.deleteAllBreakpoints();
        requests.deleteEventRequests(List.copyOf(requests.classPrepareRequests()));
    }

    synchronized boolean isHolding() {
        return held != null;
    }

    synchronized void release() {
        requireNonNull(held).resume();
        held = null;
    }

    private void setBreakpoint(ReferenceType type) {
        EventRequestManager requests = machine.eventRequestManager();
        if (armed == null || !requests.breakpointRequests().isEmpty()) {
            return;
        }
        List<Method> methods = type.methodsByName(armed.method).stream()
                .filter(method -> method.declaringType().equals(type))
                .toList();
        assertThat(methods).as("the method that marks %s", armed).hasSize(1);
        BreakpointRequest breakpoint =
                requests.createBreakpointRequest(methods.get(0).location());
        breakpoint.addCountFilter(armed.call);
        breakpoint.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        breakpoint.enable();
    }

    private void follow() {
        try {
            while (true) {
                handle(machine.eventQueue().remove());
            }
        } catch (VMDisconnectedException | InterruptedException ended) {
            // The worker has gone.
        }
    }

    private synchronized void handle(EventSet events) {
        for (Event event : events) {
            if (event instanceof ClassPrepareEvent loaded) {
                setBreakpoint(loaded.referenceType());
            } else if (event instanceof BreakpointEvent && armed != null) {
                held = events;
                return;
            }
        }
        events.resume();
    }
}
