import { useEffect, useState, type ReactNode } from "react";
import { api, useQuery, type User } from "../api";
import { sessionEvents } from "../api/client";
import { UserContext } from "../api/session";
import { Button, Dialog, Failure, Form, Loading, TextField } from "../ui";
import logo from "./logo.svg";

function LoginForm({ known = "", onLogin }: { known?: string; onLogin: (user: User) => void }) {
  const [name, setName] = useState(known);
  const [password, setPassword] = useState("");
  return (
    <Form submit="Log in" onSubmit={async () => onLogin(await api.post<User>("/login", { name, password }))}>
      <TextField label="Name" value={name} onChange={setName} required autoFocus autoComplete="username" />
      <TextField
        label="Password"
        type="password"
        value={password}
        onChange={setPassword}
        required
        autoComplete="current-password"
      />
    </Form>
  );
}

/** Asks for a login. When a session ends it asks again over the page, so that unsaved work stays. */
export function Gate({ children }: { children: ReactNode }) {
  const session = useQuery<User>("/api/session");
  const [loggedIn, setLoggedIn] = useState<User>();
  const [ended, setEnded] = useState(false);
  const user = loggedIn ?? session.data;

  useEffect(() => {
    const end = () => setEnded(true);
    sessionEvents.addEventListener("ended", end);
    return () => sessionEvents.removeEventListener("ended", end);
  }, []);

  const begin = (next: User) => {
    setLoggedIn(next);
    setEnded(false);
  };

  if (user) {
    return (
      <UserContext value={user} key={user.name}>
        {children}
        {ended && (
          <Dialog title="Your session has ended" onClose={() => setEnded(false)}>
            <LoginForm known={user.name} onLogin={begin} />
            <Button kind="quiet" onClick={() => location.assign("/")}>
              Leave this page
            </Button>
          </Dialog>
        )}
      </UserContext>
    );
  }
  if (!session.error) return <Loading />;
  return (
    <main className="login">
      <h1>
        <img src={logo} alt="" /> Pumphouse
      </h1>
      <div className="card card-body">
        {session.error.status === 401 ? (
          <LoginForm onLogin={begin} />
        ) : (
          <Failure error={session.error} onRetry={session.reload} />
        )}
      </div>
      <p className="muted">
        On a new installation, log in as <code>admin</code> with the password in <code>data/admin-password</code>.
      </p>
    </main>
  );
}
