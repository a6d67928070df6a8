import { KeyRound, LogOut, SunMoon } from "lucide-react";
import { useState } from "react";
import { NavLink, Outlet } from "react-router";
import { api, useUser } from "../api";
import { Button, Dialog, Form, TextField, toast } from "../ui";
import "./frame.css";
import logo from "./logo.svg";
import { groups, linksFor } from "./pages";

const theme = document.documentElement.dataset;
theme.theme = localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");

function switchTheme() {
  theme.theme = theme.theme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", theme.theme);
}

async function logOut() {
  await api.delete("/api/session");
  location.assign("/");
}

function PasswordDialog({ onClose }: { onClose: () => void }) {
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  const save = async () => {
    await api.put("/api/session/password", { current, password });
    toast("Your password is changed, and your other sessions have ended");
    onClose();
  };
  return (
    <Dialog title="Change your password" onClose={onClose}>
      <Form submit="Change" onSubmit={save} onCancel={onClose}>
        <TextField
          label="Current password"
          type="password"
          value={current}
          onChange={setCurrent}
          required
          autoComplete="current-password"
        />
        <TextField
          label="New password"
          hint="At least 12 characters."
          type="password"
          value={password}
          onChange={setPassword}
          required
          autoComplete="new-password"
        />
      </Form>
    </Dialog>
  );
}

export function Frame() {
  const user = useUser();
  const links = linksFor(user);
  const [changingPassword, setChangingPassword] = useState(false);
  return (
    <div className="frame">
      <a className="skip" href="#content">
        Skip to the content
      </a>
      <aside className="sidebar">
        <div className="brand">
          <img src={logo} alt="" /> Pumphouse
        </div>
        <nav aria-label="Main">
          {groups
            .filter((group) => links.some((link) => link.group === group))
            .map((group) => (
              <div key={group} role="group" aria-label={group}>
                <div className="nav-group" aria-hidden>
                  {group}
                </div>
                {links
                  .filter((link) => link.group === group)
                  .map(({ path, label, icon: Icon }) => (
                    <NavLink key={path} to={path}>
                      <Icon /> {label}
                    </NavLink>
                  ))}
              </div>
            ))}
        </nav>
        <div className="account">
          <div className="account-name">
            <strong className="truncate" title={user.name}>
              {user.name}
            </strong>
            <span className="muted">{user.role}</span>
          </div>
          <Button kind="quiet" icon={SunMoon} label="Switch between light and dark" onClick={switchTheme} />
          <Button kind="quiet" icon={KeyRound} label="Change your password" onClick={() => setChangingPassword(true)} />
          <Button kind="quiet" icon={LogOut} label="Log out" onClick={logOut} />
        </div>
      </aside>
      <main id="content" tabIndex={-1}>
        <Outlet />
      </main>
      {changingPassword && <PasswordDialog onClose={() => setChangingPassword(false)} />}
    </div>
  );
}
