-- Times are milliseconds since 1970, and documents are JSON text, so that every database reads them alike.

create table pumphouse_package_versions (
    version text primary key,
    file text not null,
    source text not null
);

create table pumphouse_runs (
    id text primary key,
    run_key text unique,
    package text not null,
    package_version text not null,
    started_by text not null,
    subject text,
    delivery text,
    parents text not null,
    -- When the input came, and when a retry was last forced, in nanoseconds.
    arrived bigint not null,
    forced bigint,
    sender text,
    undone_by text,
    input text not null,
    file_hashes text not null,
    started bigint not null,
    status text not null,
    attempt integer not null,
    revision bigint not null,
    lonely_deaths integer not null,
    cancel_requested integer not null,
    finished bigint,
    settled bigint,
    error_code text,
    error_message text,
    rows_written bigint not null,
    rows_rejected bigint not null,
    terms text not null
);

create index pumphouse_runs_started on pumphouse_runs (started);

create index pumphouse_runs_package on pumphouse_runs (package, started);

create index pumphouse_runs_subject on pumphouse_runs (package, subject, started) where subject is not null;

-- `parents` holds the ids of the runs that a child is part of, outermost first, with spaces between.
create index pumphouse_runs_parents on pumphouse_runs (parents, started);

-- Most runs succeed, and leave these indexes when they do.
create index pumphouse_runs_status on pumphouse_runs (status, started) where status <> 'succeeded';

create index pumphouse_runs_package_status on pumphouse_runs (package, status, started) where status <> 'succeeded';

create index pumphouse_runs_open on pumphouse_runs (status, started)
    where status = 'failed' and settled is null and run_key is not null;

-- `settled` is when the run succeeded or was dismissed. It is cleared when the run's key expires.
create index pumphouse_runs_settled on pumphouse_runs (settled) where settled is not null;

-- The whole values that a run can be found by. Its own `terms` holds them too, for finding parts of them.
create table pumphouse_run_terms (
    term text not null,
    started bigint not null,
    run text not null,
    package text not null,
    primary key (term, started, run, package)
);

create table pumphouse_logbooks (
    run text not null,
    began bigint not null,
    content text not null,
    primary key (run, began)
);

create table pumphouse_steps (
    run text not null,
    path text not null,
    ordinal integer not null,
    status text not null,
    started bigint,
    finished bigint,
    times bigint not null,
    rows_read bigint not null,
    rows_written bigint not null,
    rows_rejected bigint not null,
    rows_filtered bigint not null,
    outputs text not null,
    changes text not null,
    edges text not null,
    error_code text,
    error_message text,
    primary key (run, path)
);

create table pumphouse_checkpoints (
    run text not null,
    name text not null,
    content text not null,
    primary key (run, name)
);

-- `name` is a report's, or empty for the file that came with the run's message.
create table pumphouse_attachments (
    run text not null,
    name text not null,
    part integer not null,
    bytes bytea not null,
    primary key (run, name, part)
);

-- `hash` is empty for a file that was too large to keep.
create table pumphouse_run_files (
    run text not null,
    name text not null,
    hash text not null,
    size bigint not null,
    primary key (run, name, hash)
);

-- `used` is the last day on which a run read the content, counted from 1970.
create table pumphouse_archive (
    hash text not null,
    part integer not null,
    used bigint not null,
    bytes bytea not null,
    primary key (hash, part)
);

create table pumphouse_trigger_notes (
    trigger_queue text not null,
    name text not null,
    note text not null,
    primary key (trigger_queue, name)
);

create table pumphouse_users (
    name text primary key,
    role text not null,
    limits text not null,
    password_hash text not null
);

create table pumphouse_tokens (
    id text primary key,
    hash text not null unique,
    user_name text not null,
    is_session integer not null,
    label text not null,
    created bigint not null,
    expires bigint
);

create table pumphouse_audit (
    id text primary key,
    made bigint not null,
    user_name text not null,
    address text not null,
    action text not null,
    request text not null,
    package text,
    detail text,
    outcome text not null
);

create table pumphouse_uploads (
    run_key text primary key,
    id text not null,
    owner text not null,
    file_name text not null,
    content text not null,
    sent bigint not null
);

create index pumphouse_uploads_owner on pumphouse_uploads (owner, sent);

-- The reports whose rows all come from one file that their run was given, and which its sender may therefore see.
create table pumphouse_report_sources (
    report text primary key,
    run text not null,
    source text not null
);

create index pumphouse_report_sources_run on pumphouse_report_sources (run);
