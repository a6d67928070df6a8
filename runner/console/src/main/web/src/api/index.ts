export { api, ApiError, url, withQuery } from "./client";
export { hasRole, roles, useRole, useUser, type Role, type User } from "./session";
export { useQuery, type Query } from "./useQuery";
