import { lazy, Suspense, type ReactNode } from "react";
import { createBrowserRouter, Link, Navigate, useRouteError } from "react-router";
import { ApiError, hasRole, useUser, type Role } from "../api";
import { Empty, Failure, Loading, Page } from "../ui";
import { Frame } from "./Frame";
import { Gate } from "./Gate";
import { linksFor, pages } from "./pages";

function Nowhere({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Page title={title}>
      <Empty title={children} action={<Link to="/">Go to the start</Link>} />
    </Page>
  );
}

function Guarded({ role, children }: { role: Role; children: ReactNode }) {
  const user = useUser();
  if (!hasRole(user, role)) {
    return (
      <Nowhere title="Not allowed">
        This page needs the role {role}, and yours is {user.role}
      </Nowhere>
    );
  }
  return <Suspense fallback={<Loading />}>{children}</Suspense>;
}

function Start() {
  const first = linksFor(useUser())[0];
  return first ? (
    <Navigate to={first.path} replace />
  ) : (
    <Page title="Pumphouse">
      <Empty title="Your role has no pages" />
    </Page>
  );
}

function Crashed() {
  return (
    <Page title="This page stopped">
      <Failure error={ApiError.of(useRouteError())} onRetry={() => location.reload()} />
    </Page>
  );
}

export const router = createBrowserRouter([
  {
    element: (
      <Gate>
        <Frame />
      </Gate>
    ),
    children: [
      { index: true, element: <Start /> },
      ...pages.map(({ path, role, load }) => {
        const Content = lazy(load);
        return {
          path,
          errorElement: <Crashed />,
          element: (
            <Guarded key={path} role={role}>
              <Content />
            </Guarded>
          ),
        };
      }),
      { path: "*", element: <Nowhere title="Not found">There is no page at this address</Nowhere> },
    ],
  },
]);
