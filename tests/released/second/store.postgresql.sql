SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.alembic_version (
    version_num character varying(32) NOT NULL
);
CREATE TABLE public.api_keys (
    id text NOT NULL,
    digest bytea NOT NULL,
    tenant text NOT NULL,
    label text NOT NULL,
    create_time bigint NOT NULL,
    revoke_time bigint
);
CREATE TABLE public.changes (
    session_id integer NOT NULL,
    version bigint NOT NULL,
    field text NOT NULL,
    create_time bigint NOT NULL,
    old_text text NOT NULL,
    new_text text NOT NULL
);
CREATE TABLE public.distinct_pairs (
    session_id integer NOT NULL,
    "position" integer NOT NULL,
    original integer NOT NULL,
    was_grouped boolean NOT NULL
);
CREATE TABLE public.doubtful_pairs (
    session_id integer NOT NULL,
    "position" integer NOT NULL,
    original integer NOT NULL
);
CREATE TABLE public.import_records (
    session_id integer NOT NULL,
    "position" integer NOT NULL,
    import_number integer NOT NULL
);
CREATE TABLE public.imports (
    session_id integer NOT NULL,
    number integer NOT NULL,
    create_time bigint NOT NULL,
    source text NOT NULL,
    search_date text NOT NULL,
    file_name text NOT NULL,
    format text NOT NULL,
    digest text NOT NULL,
    known_studies boolean NOT NULL,
    record_count integer NOT NULL,
    added_count integer NOT NULL,
    duplicate_count integer NOT NULL,
    decision_count integer NOT NULL,
    skipped_count integer NOT NULL,
    warnings json NOT NULL
);
CREATE TABLE public.known_studies (
    session_id integer NOT NULL,
    import_number integer NOT NULL,
    record_id text NOT NULL,
    title text NOT NULL,
    abstract text NOT NULL,
    keywords json NOT NULL,
    details json NOT NULL
);
CREATE TABLE public.leases (
    session_id integer NOT NULL,
    "position" integer NOT NULL,
    reviewer text NOT NULL,
    serve_order bigint NOT NULL,
    served_after bigint NOT NULL,
    expire_time bigint NOT NULL,
    score double precision NOT NULL,
    model text NOT NULL,
    sampler text NOT NULL,
    ranking_version bigint NOT NULL
);
CREATE TABLE public.outside_scores (
    session_id integer NOT NULL,
    source text NOT NULL,
    "position" integer NOT NULL,
    score double precision NOT NULL,
    reasons json NOT NULL
);
CREATE TABLE public.priors (
    tenant text NOT NULL,
    name text NOT NULL,
    display_name text NOT NULL,
    kind text NOT NULL,
    create_time bigint NOT NULL,
    content bytea,
    sessions json,
    due_time bigint,
    attempts integer DEFAULT 0 NOT NULL,
    problem text DEFAULT ''::text NOT NULL
);
CREATE TABLE public.record_states (
    session_id integer NOT NULL,
    "position" integer NOT NULL,
    group_id integer NOT NULL,
    has_abstract boolean NOT NULL,
    withdrawn boolean NOT NULL,
    version bigint NOT NULL,
    state smallint NOT NULL,
    duplicate_of integer,
    read_order bigint NOT NULL,
    drawn_at bigint NOT NULL,
    served_score double precision,
    standing json NOT NULL,
    unsourced boolean DEFAULT true NOT NULL,
    removed boolean DEFAULT false NOT NULL,
    origins json
);
CREATE TABLE public.records (
    session_id integer NOT NULL,
    "position" integer NOT NULL,
    record_id text NOT NULL,
    text_version bigint NOT NULL,
    title text NOT NULL,
    abstract text NOT NULL,
    keywords json NOT NULL,
    details json NOT NULL,
    former_id text
);
CREATE TABLE public.requests (
    tenant text NOT NULL,
    request_id text NOT NULL,
    session_id integer,
    fingerprint bytea NOT NULL,
    response bytea NOT NULL,
    create_time bigint NOT NULL
);
CREATE TABLE public.samples (
    session_id integer NOT NULL,
    number integer NOT NULL,
    create_time bigint NOT NULL,
    confidence double precision NOT NULL,
    unread_count integer NOT NULL,
    positions json NOT NULL
);
CREATE TABLE public.score_sources (
    session_id integer NOT NULL,
    source text NOT NULL,
    label_free boolean NOT NULL,
    version bigint NOT NULL
);
CREATE TABLE public.sessions (
    id integer NOT NULL,
    name text NOT NULL,
    tenant text NOT NULL,
    visible boolean NOT NULL,
    version bigint NOT NULL,
    text_version bigint NOT NULL,
    pool_version bigint NOT NULL,
    regroup_version bigint NOT NULL,
    record_count integer NOT NULL,
    vote_count bigint NOT NULL,
    create_time bigint NOT NULL,
    update_time bigint NOT NULL,
    preset text NOT NULL,
    overrides json NOT NULL,
    seed bigint NOT NULL,
    votes_per_record smallint NOT NULL,
    lease_micros bigint NOT NULL,
    recall_target double precision NOT NULL,
    confidence double precision NOT NULL,
    deduplicate boolean NOT NULL,
    display_name text NOT NULL,
    question text NOT NULL,
    criteria text NOT NULL,
    eligible_languages json DEFAULT '[]'::json NOT NULL,
    sample_count integer DEFAULT 0 NOT NULL,
    chosen_name text,
    learn_from_first_votes boolean DEFAULT false NOT NULL,
    exclusion_reasons json DEFAULT '[]'::json NOT NULL,
    import_count integer DEFAULT 0 NOT NULL,
    removed_count integer DEFAULT 0 NOT NULL,
    settings_version bigint DEFAULT '0'::bigint NOT NULL,
    known_version bigint DEFAULT '0'::bigint NOT NULL,
    scores_version bigint DEFAULT '0'::bigint NOT NULL
);
CREATE SEQUENCE public.sessions_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.sessions_id_seq OWNED BY public.sessions.id;
CREATE TABLE public.stops (
    session_id integer NOT NULL,
    number integer NOT NULL,
    create_time bigint NOT NULL,
    first_name text NOT NULL,
    digest text NOT NULL,
    claim text NOT NULL,
    evidence text NOT NULL
);
CREATE TABLE public.votes (
    session_id integer NOT NULL,
    sequence bigint NOT NULL,
    version bigint NOT NULL,
    create_time bigint NOT NULL,
    "position" integer NOT NULL,
    reviewer text NOT NULL,
    decision smallint NOT NULL,
    adjudicating boolean NOT NULL,
    note text NOT NULL,
    reasons json NOT NULL,
    model text NOT NULL,
    sampler text NOT NULL,
    ranking_version bigint NOT NULL,
    score double precision,
    cast_time bigint,
    import_number integer,
    machine boolean DEFAULT false NOT NULL,
    keep_adjudication boolean DEFAULT false NOT NULL
);
ALTER TABLE ONLY public.sessions ALTER COLUMN id SET DEFAULT nextval('public.sessions_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0006');
INSERT INTO public.changes VALUES (2, 9, 'question', 1780000360000000, 'Does zinc help?', 'zinc lozenges for colds');
INSERT INTO public.distinct_pairs VALUES (2, 2, 1, true);
INSERT INTO public.import_records VALUES (2, 0, 1);
INSERT INTO public.import_records VALUES (2, 1, 1);
INSERT INTO public.import_records VALUES (2, 2, 1);
INSERT INTO public.import_records VALUES (2, 3, 1);
INSERT INTO public.import_records VALUES (2, 4, 1);
INSERT INTO public.import_records VALUES (2, 5, 1);
INSERT INTO public.import_records VALUES (2, 6, 1);
INSERT INTO public.import_records VALUES (2, 7, 1);
INSERT INTO public.import_records VALUES (2, 8, 1);
INSERT INTO public.import_records VALUES (2, 9, 1);
INSERT INTO public.import_records VALUES (2, 10, 1);
INSERT INTO public.import_records VALUES (2, 11, 1);
INSERT INTO public.import_records VALUES (2, 12, 1);
INSERT INTO public.import_records VALUES (2, 13, 1);
INSERT INTO public.import_records VALUES (2, 14, 1);
INSERT INTO public.import_records VALUES (2, 15, 1);
INSERT INTO public.import_records VALUES (2, 16, 1);
INSERT INTO public.import_records VALUES (2, 17, 1);
INSERT INTO public.import_records VALUES (2, 18, 1);
INSERT INTO public.import_records VALUES (2, 19, 1);
INSERT INTO public.import_records VALUES (2, 20, 1);
INSERT INTO public.import_records VALUES (2, 21, 1);
INSERT INTO public.import_records VALUES (2, 22, 1);
INSERT INTO public.import_records VALUES (2, 23, 1);
INSERT INTO public.import_records VALUES (2, 24, 1);
INSERT INTO public.import_records VALUES (2, 25, 1);
INSERT INTO public.import_records VALUES (2, 26, 1);
INSERT INTO public.import_records VALUES (2, 27, 1);
INSERT INTO public.import_records VALUES (2, 28, 1);
INSERT INTO public.import_records VALUES (2, 29, 1);
INSERT INTO public.import_records VALUES (2, 30, 1);
INSERT INTO public.import_records VALUES (2, 31, 1);
INSERT INTO public.import_records VALUES (2, 32, 1);
INSERT INTO public.import_records VALUES (2, 33, 1);
INSERT INTO public.import_records VALUES (2, 34, 1);
INSERT INTO public.import_records VALUES (2, 35, 1);
INSERT INTO public.import_records VALUES (2, 36, 1);
INSERT INTO public.import_records VALUES (2, 37, 1);
INSERT INTO public.import_records VALUES (2, 38, 1);
INSERT INTO public.import_records VALUES (2, 39, 1);
INSERT INTO public.import_records VALUES (2, 40, 1);
INSERT INTO public.import_records VALUES (2, 41, 1);
INSERT INTO public.import_records VALUES (2, 42, 1);
INSERT INTO public.import_records VALUES (2, 43, 1);
INSERT INTO public.import_records VALUES (2, 44, 1);
INSERT INTO public.import_records VALUES (2, 45, 1);
INSERT INTO public.import_records VALUES (2, 46, 1);
INSERT INTO public.import_records VALUES (2, 47, 1);
INSERT INTO public.import_records VALUES (2, 48, 1);
INSERT INTO public.import_records VALUES (2, 49, 1);
INSERT INTO public.import_records VALUES (2, 50, 1);
INSERT INTO public.import_records VALUES (2, 51, 1);
INSERT INTO public.import_records VALUES (2, 52, 1);
INSERT INTO public.import_records VALUES (2, 53, 1);
INSERT INTO public.import_records VALUES (2, 54, 1);
INSERT INTO public.import_records VALUES (2, 55, 1);
INSERT INTO public.import_records VALUES (2, 56, 1);
INSERT INTO public.import_records VALUES (2, 57, 1);
INSERT INTO public.import_records VALUES (2, 58, 1);
INSERT INTO public.import_records VALUES (2, 59, 1);
INSERT INTO public.import_records VALUES (2, 60, 1);
INSERT INTO public.import_records VALUES (2, 61, 1);
INSERT INTO public.import_records VALUES (2, 62, 1);
INSERT INTO public.import_records VALUES (2, 63, 1);
INSERT INTO public.import_records VALUES (2, 64, 1);
INSERT INTO public.import_records VALUES (2, 65, 1);
INSERT INTO public.import_records VALUES (2, 66, 1);
INSERT INTO public.import_records VALUES (2, 67, 1);
INSERT INTO public.import_records VALUES (2, 68, 1);
INSERT INTO public.import_records VALUES (2, 69, 1);
INSERT INTO public.import_records VALUES (2, 70, 1);
INSERT INTO public.import_records VALUES (2, 71, 1);
INSERT INTO public.import_records VALUES (2, 72, 1);
INSERT INTO public.import_records VALUES (2, 73, 1);
INSERT INTO public.import_records VALUES (2, 74, 1);
INSERT INTO public.import_records VALUES (2, 75, 1);
INSERT INTO public.import_records VALUES (2, 76, 1);
INSERT INTO public.import_records VALUES (2, 77, 1);
INSERT INTO public.import_records VALUES (2, 78, 1);
INSERT INTO public.import_records VALUES (2, 79, 1);
INSERT INTO public.import_records VALUES (2, 80, 1);
INSERT INTO public.import_records VALUES (2, 81, 1);
INSERT INTO public.import_records VALUES (2, 82, 1);
INSERT INTO public.import_records VALUES (2, 83, 1);
INSERT INTO public.import_records VALUES (2, 84, 1);
INSERT INTO public.import_records VALUES (2, 85, 1);
INSERT INTO public.import_records VALUES (2, 86, 1);
INSERT INTO public.import_records VALUES (2, 87, 1);
INSERT INTO public.import_records VALUES (2, 88, 1);
INSERT INTO public.import_records VALUES (2, 89, 1);
INSERT INTO public.import_records VALUES (2, 90, 1);
INSERT INTO public.import_records VALUES (2, 91, 1);
INSERT INTO public.import_records VALUES (2, 92, 1);
INSERT INTO public.import_records VALUES (2, 93, 1);
INSERT INTO public.import_records VALUES (2, 94, 1);
INSERT INTO public.import_records VALUES (2, 95, 1);
INSERT INTO public.import_records VALUES (2, 96, 1);
INSERT INTO public.import_records VALUES (2, 97, 1);
INSERT INTO public.import_records VALUES (2, 98, 1);
INSERT INTO public.import_records VALUES (2, 99, 1);
INSERT INTO public.import_records VALUES (2, 114, 3);
INSERT INTO public.import_records VALUES (2, 115, 3);
INSERT INTO public.import_records VALUES (2, 116, 5);
INSERT INTO public.import_records VALUES (2, 117, 5);
INSERT INTO public.import_records VALUES (2, 118, 5);
INSERT INTO public.import_records VALUES (2, 119, 5);
INSERT INTO public.import_records VALUES (2, 120, 5);
INSERT INTO public.import_records VALUES (2, 121, 5);
INSERT INTO public.import_records VALUES (2, 122, 5);
INSERT INTO public.import_records VALUES (2, 123, 5);
INSERT INTO public.import_records VALUES (2, 124, 5);
INSERT INTO public.import_records VALUES (2, 125, 5);
INSERT INTO public.import_records VALUES (2, 126, 5);
INSERT INTO public.import_records VALUES (2, 127, 5);
INSERT INTO public.imports VALUES (2, 1, 1780000060000000, 'PubMed', '2026-05-01', '', '', '', false, 100, 100, 0, 0, 0, '[]');
INSERT INTO public.imports VALUES (2, 3, 1780000240000000, 'Embase', '', 'embase.csv', 'csv', 'faf018c0e41ed9fb2e330b07d199ecc45687d6f5ab72268d12af3dac8a43d065', false, 2, 2, 1, 2, 0, '[]');
INSERT INTO public.imports VALUES (2, 4, 1780000300000000, 'Protocol', '', '', '', '', true, 1, 1, 0, 0, 0, '[]');
INSERT INTO public.imports VALUES (2, 5, 1780001320000000, 'PubMed', '2026-05-20', '', '', '', false, 12, 12, 0, 0, 0, '[]');
INSERT INTO public.known_studies VALUES (2, 4, 'k1', 'Zinc acetate for the common cold', 'Zinc shortened colds.', '[]', '{}');
INSERT INTO public.leases VALUES (2, 3, 'cy', 1, 124, 1780003300000000, 0.49333256483078003, '', 'unfinished', 0);
INSERT INTO public.leases VALUES (2, 64, 'cy', 2, 124, 1780003300000000, 0, '', 'sample', 0);
INSERT INTO public.leases VALUES (2, 10, 'cy', 3, 124, 1780003300000000, 0, '', 'sample', 0);
INSERT INTO public.leases VALUES (2, 127, 'cy', 4, 124, 1780003300000000, 0, '', 'sample', 0);
INSERT INTO public.outside_scores VALUES (2, 'judge', 0, 4, '["Made up"]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 1, 1, '["Made up"]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 2, 2, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 3, 7, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 4, 4, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 5, 0, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 6, 1, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 7, 2, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 8, 7, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 9, 4, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 10, 0, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 11, 1, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 12, 6, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 13, 3, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 14, 4, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 15, 4, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 16, 1, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 17, 6, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 18, 3, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 19, 4, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 20, 0, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 21, 1, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 22, 2, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 23, 3, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 24, 4, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 25, 0, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 26, 5, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 27, 2, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 28, 3, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 29, 8, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 30, 0, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 31, 1, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 32, 6, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 33, 3, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 34, 8, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 35, 0, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 36, 1, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 37, 2, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 38, 3, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 39, 4, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 40, 0, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 41, 1, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 42, 2, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 43, 3, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 44, 4, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 45, 0, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 46, 1, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 47, 2, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 48, 7, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 49, 8, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 50, 0, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 51, 1, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 52, 2, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 53, 3, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 54, 4, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 55, 4, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 56, 1, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 57, 6, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 58, 3, '[]');
INSERT INTO public.outside_scores VALUES (2, 'judge', 59, 4, '[]');
INSERT INTO public.priors VALUES ('default', 'priors/0123456789abcdef0123', 'Ours', 'words', 1780000000000000, '\x80000000000000007b2277656967687473223a7b226474797065223a22463332222c227368617065223a5b35395d2c22646174615f6f666673657473223a5b302c3233365d7d2c22686561646572223a7b226474797065223a225538222c227368617065223a5b3730385d2c22646174615f6f666673657473223a5b3233362c3934345d7d7d20203b0beabd5c0989bb071455be3b0beabd81f2d33e81f2d33e3b0beabd3b0beabd5c0989bb16cb0fbc81f2d33e3b0beabd3b0beabd071455be3b0beabd16cb0fbc89baeb3cfc2602bcfc2602bc192753bc89baeb3cfc2602bcfc2602bc192753bc89baeb3cfc2602bcfc2602bc192753bcfc2602bc89baeb3cfc2602bcfc2602bc192753bc192753bc89baeb3cfc2602bcfc2602bc192753bc89baeb3cfc2602bc7b3a43bd535d9ebd7b3a43bde7cb303ee7cb303e7b3a43bd7b3a43bd99c062a5e7cb303e7b3a43bd7b3a43bd535d9ebd7b3a43bd99c062a5e7cb303e7b3a43bd81f2d33e5c0989bb3b0beabd7b22666f726d6174223a22657669736966742d7072696f72222c2276657273696f6e223a312c226b696e64223a22776f726473222c2273657474696e6773223a7b226665617475726573223a5b22616e64222c226174222c226261637465726961222c22656e7a796d6573222c226578657263697365222c2266616c6c73222c22696e222c226c69766572222c226c6f6f6b6564222c226f66222c2270726576656e74222c227368696674222c22736c656570222c22736f696c222c2273746174696e73222c227374756479222c227469746c653a30222c227469746c653a31222c227469746c653a3130222c227469746c653a3131222c227469746c653a3132222c227469746c653a3133222c227469746c653a3134222c227469746c653a3135222c227469746c653a3136222c227469746c653a3137222c227469746c653a3138222c227469746c653a3139222c227469746c653a32222c227469746c653a3230222c227469746c653a3231222c227469746c653a3232222c227469746c653a3233222c227469746c653a33222c227469746c653a34222c227469746c653a35222c227469746c653a36222c227469746c653a37222c227469746c653a38222c227469746c653a39222c227469746c653a616e64222c227469746c653a6261637465726961222c227469746c653a656e7a796d6573222c227469746c653a6578657263697365222c227469746c653a66616c6c73222c227469746c653a696e222c227469746c653a6c69766572222c227469746c653a6f66222c227469746c653a70726576656e74222c227469746c653a7368696674222c227469746c653a736c656570222c227469746c653a736f696c222c227469746c653a73746174696e73222c227469746c653a7374756479222c227469746c653a746f222c227469746c653a776f726b657273222c22746f222c227765222c22776f726b657273225d7d7d', NULL, NULL, 0, '');
INSERT INTO public.record_states VALUES (1, 11, 11, true, false, 3, 5, NULL, 12, 0, NULL, '[["ana",2,false,12]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 8, 8, true, false, 3, 4, NULL, 9, 0, NULL, '[["ana",1,false,9]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 19, 19, true, false, 3, 5, NULL, 20, 0, NULL, '[["ana",2,false,20]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 4, 4, true, false, 3, 4, NULL, 5, 0, NULL, '[["ana",1,false,5]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 21, 21, true, false, 3, 5, NULL, 22, 0, NULL, '[["ana",2,false,22]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 0, 0, true, false, 3, 4, NULL, 1, 0, NULL, '[["ana",1,false,1]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 14, 14, true, false, 3, 5, NULL, 15, 0, NULL, '[["ana",2,false,15]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 3, 3, true, false, 3, 5, NULL, 4, 0, NULL, '[["ana",2,false,4]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 17, 17, true, false, 3, 5, NULL, 18, 0, NULL, '[["ana",2,false,18]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 22, 22, true, false, 3, 5, NULL, 23, 0, NULL, '[["ana",2,false,23]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 20, 20, true, false, 3, 4, NULL, 21, 0, NULL, '[["ana",1,false,21]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 13, 13, true, false, 3, 5, NULL, 14, 0, NULL, '[["ana",2,false,14]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 10, 10, true, false, 3, 5, NULL, 11, 0, NULL, '[["ana",2,false,11]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 9, 9, true, false, 3, 5, NULL, 10, 0, NULL, '[["ana",2,false,10]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 7, 7, true, false, 3, 5, NULL, 8, 0, NULL, '[["ana",2,false,8]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 1, 1, true, false, 3, 5, NULL, 2, 0, NULL, '[["ana",2,false,2]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 5, 5, true, false, 3, 5, NULL, 6, 0, NULL, '[["ana",2,false,6]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 18, 18, true, false, 3, 5, NULL, 19, 0, NULL, '[["ana",2,false,19]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 2, 2, true, false, 3, 5, NULL, 3, 0, NULL, '[["ana",2,false,3]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 16, 16, true, false, 3, 4, NULL, 17, 0, NULL, '[["ana",1,false,17]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 15, 15, true, false, 3, 5, NULL, 16, 0, NULL, '[["ana",2,false,16]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 6, 6, true, false, 3, 5, NULL, 7, 0, NULL, '[["ana",2,false,7]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 12, 12, true, false, 3, 4, NULL, 13, 0, NULL, '[["ana",1,false,13]]', true, false, NULL);
INSERT INTO public.record_states VALUES (1, 23, 23, true, false, 3, 5, NULL, 24, 0, NULL, '[["ana",2,false,24]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 16, 16, true, false, 2, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 21, 21, true, false, 2, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 23, 23, true, false, 2, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 35, 35, true, false, 2, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 4, 4, true, true, 13, 7, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 33, 33, true, false, 15, 5, NULL, 16, 0, 0.45888352394104004, '[["ana",2,false,16],["ben",2,false,24]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 6, 6, true, false, 15, 5, NULL, 15, 0, 0.45999687910079956, '[["ana",2,false,15],["ben",2,false,23]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 12, 12, true, false, 15, 4, NULL, 11, 0, 0.48757708072662354, '[["ana",1,false,11],["ben",1,false,19]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 17, 17, true, false, 15, 4, NULL, 13, 0, 0.47648555040359497, '[["ana",1,false,13],["ben",1,false,21]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 29, 29, true, false, 17, 4, NULL, 27, 0, 0.7429206371307373, '[["ana",1,false,27],["model",1,false,33]]', false, false, '{"33":1}');
INSERT INTO public.record_states VALUES (2, 34, 34, true, false, 17, 4, NULL, 30, 0, 0.7296922206878662, '[["ana",1,false,30],["model",1,false,36]]', false, false, '{"36":1}');
INSERT INTO public.record_states VALUES (2, 26, 26, true, false, 17, 4, NULL, 26, 0, 0.7464372515678406, '[["ana",1,false,26],["model",1,false,32]]', false, false, '{"32":1}');
INSERT INTO public.record_states VALUES (2, 15, 15, true, false, 18, 4, NULL, 46, 0, NULL, '[["lead",1,true,46]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 8, 8, true, false, 18, 4, NULL, 42, 0, NULL, '[["lead",1,true,42]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 9, 9, true, false, 18, 5, NULL, 38, 0, NULL, '[["lead",2,true,38]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 0, 0, true, false, 19, 4, NULL, 50, 0, NULL, '[["lead",1,true,50]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 32, 32, true, false, 19, 4, NULL, 54, 0, NULL, '[["lead",1,true,54]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 11, 11, true, false, 20, 5, NULL, 62, 0, NULL, '[["lead",2,true,62]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 19, 19, true, false, 20, 5, NULL, 60, 0, NULL, '[["lead",2,true,60]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 25, 25, true, false, 20, 5, NULL, 66, 0, NULL, '[["lead",2,true,66]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 13, 13, true, false, 21, 5, NULL, 76, 0, NULL, '[["lead",2,true,76]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 31, 31, true, false, 22, 5, NULL, 81, 0, NULL, '[["lead",2,true,81]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 28, 28, true, false, 22, 5, NULL, 80, 0, NULL, '[["lead",2,true,80]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 14, 14, true, false, 23, 5, NULL, 91, 0, NULL, '[["lead",2,true,91]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 27, 27, true, false, 23, 5, NULL, 88, 0, NULL, '[["lead",2,true,88]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 18, 18, true, false, 25, 5, NULL, 98, 0, NULL, '[["lead",2,true,98]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 30, 30, true, false, 25, 5, NULL, 95, 0, NULL, '[["lead",2,true,95]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 24, 24, true, false, 26, 5, NULL, 103, 0, NULL, '[["lead",2,true,103]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 7, 7, true, false, 26, 5, NULL, 104, 0, NULL, '[["lead",2,true,104]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 22, 22, true, false, 26, 5, NULL, 112, 0, NULL, '[["lead",2,true,112]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 20, 20, true, false, 27, 5, NULL, 116, 0, NULL, '[["lead",2,true,116]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 2, 2, true, false, 27, 5, NULL, 117, 0, NULL, '[["lead",2,true,117]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 1, 1, true, false, 31, 1, NULL, 0, 0, NULL, '[["model",2,false,118]]', false, false, '{"118":1}');
INSERT INTO public.record_states VALUES (2, 5, 5, true, false, 32, 2, NULL, 119, 0, NULL, '[["ana",2,false,119]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 10, 10, true, false, 33, 2, NULL, 120, 0, NULL, '[["ben",4,false,120]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 3, 3, true, false, 37, 2, NULL, 10, 0, 0.49333256483078003, '[["ben",1,false,18]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 40, 40, true, false, 2, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 45, 45, true, false, 2, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 46, 46, true, false, 2, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 52, 52, true, false, 2, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 64, 64, true, false, 2, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 80, 80, true, false, 2, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 93, 93, true, false, 2, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 115, 115, true, false, 5, 5, NULL, 4, 0, NULL, '[["import",2,true,4]]', false, false, '{"4":2}');
INSERT INTO public.record_states VALUES (2, 112, 112, false, true, 8, 8, NULL, 0, 0, NULL, '[]', false, true, NULL);
INSERT INTO public.record_states VALUES (2, 113, 113, false, true, 8, 8, NULL, 0, 0, NULL, '[]', false, true, NULL);
INSERT INTO public.record_states VALUES (2, 111, 111, false, true, 8, 8, NULL, 0, 0, NULL, '[]', false, true, NULL);
INSERT INTO public.record_states VALUES (2, 76, 76, true, false, 15, 5, NULL, 14, 0, 0.46305304765701294, '[["ana",2,false,14],["ben",2,false,22]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 62, 62, true, false, 15, 4, NULL, 12, 0, 0.4791527986526489, '[["ana",1,false,12],["ben",1,false,20]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 53, 53, true, false, 17, 5, NULL, 29, 0, 0.7399960160255432, '[["ana",2,false,29],["model",2,false,35]]', false, false, '{"35":1}');
INSERT INTO public.record_states VALUES (2, 57, 57, true, false, 17, 4, NULL, 25, 0, 0.75506991147995, '[["ana",1,false,25],["model",1,false,31]]', false, false, '{"31":1}');
INSERT INTO public.record_states VALUES (2, 51, 51, true, false, 17, 5, NULL, 28, 0, 0.7427132725715637, '[["ana",2,false,28],["model",2,false,34]]', false, false, '{"34":1}');
INSERT INTO public.record_states VALUES (2, 49, 49, true, false, 18, 4, NULL, 43, 0, NULL, '[["lead",1,true,43]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 97, 97, true, false, 18, 4, NULL, 44, 0, NULL, '[["lead",1,true,44]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 86, 86, true, false, 18, 5, NULL, 41, 0, NULL, '[["lead",2,true,41]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 77, 77, true, false, 19, 4, NULL, 53, 0, NULL, '[["lead",1,true,53]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 106, 106, true, false, 19, 4, NULL, 49, 0, NULL, '[["lead",1,true,49]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 102, 102, true, false, 19, 4, NULL, 47, 0, NULL, '[["lead",1,true,47]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 48, 48, true, false, 19, 4, NULL, 48, 0, NULL, '[["lead",1,true,48]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 109, 109, true, false, 19, 5, NULL, 56, 0, NULL, '[["lead",2,true,56]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 95, 95, true, false, 19, 5, NULL, 52, 0, NULL, '[["lead",2,true,52]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 44, 44, true, false, 20, 5, NULL, 57, 0, NULL, '[["lead",2,true,57]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 104, 104, true, false, 20, 5, NULL, 63, 0, NULL, '[["lead",2,true,63]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 54, 54, true, false, 20, 5, NULL, 59, 0, NULL, '[["lead",2,true,59]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 68, 68, true, false, 20, 5, NULL, 61, 0, NULL, '[["lead",2,true,61]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 38, 38, true, false, 20, 5, NULL, 64, 0, NULL, '[["lead",2,true,64]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 60, 60, true, false, 20, 4, NULL, 65, 0, NULL, '[["lead",1,true,65]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 47, 47, true, false, 21, 5, NULL, 71, 0, NULL, '[["lead",2,true,71]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 108, 108, true, false, 21, 5, NULL, 68, 0, NULL, '[["lead",2,true,68]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 91, 91, true, false, 21, 5, NULL, 67, 0, NULL, '[["lead",2,true,67]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 103, 103, true, false, 21, 5, NULL, 73, 0, NULL, '[["lead",2,true,73]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 92, 92, true, false, 21, 5, NULL, 69, 0, NULL, '[["lead",2,true,69]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 105, 105, true, false, 21, 5, NULL, 75, 0, NULL, '[["lead",2,true,75]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 69, 69, true, false, 22, 5, NULL, 84, 0, NULL, '[["lead",2,true,84]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 50, 50, true, false, 22, 5, NULL, 78, 0, NULL, '[["lead",2,true,78]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 96, 96, true, false, 22, 5, NULL, 83, 0, NULL, '[["lead",2,true,83]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 84, 84, true, false, 22, 5, NULL, 82, 0, NULL, '[["lead",2,true,82]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 75, 75, true, false, 22, 5, NULL, 79, 0, NULL, '[["lead",2,true,79]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 67, 67, true, false, 22, 5, NULL, 85, 0, NULL, '[["lead",2,true,85]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 56, 56, true, false, 22, 5, NULL, 77, 0, NULL, '[["lead",2,true,77]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 89, 89, true, false, 23, 5, NULL, 90, 0, NULL, '[["lead",2,true,90]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 98, 98, true, false, 23, 5, NULL, 92, 0, NULL, '[["lead",2,true,92]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 37, 37, true, false, 23, 5, NULL, 89, 0, NULL, '[["lead",2,true,89]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 73, 73, true, false, 23, 5, NULL, 87, 0, NULL, '[["lead",2,true,87]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 90, 90, true, false, 25, 5, NULL, 94, 0, NULL, '[["lead",2,true,94]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 81, 81, true, false, 25, 5, NULL, 96, 0, NULL, '[["lead",2,true,96]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 61, 61, true, false, 25, 5, NULL, 100, 0, NULL, '[["lead",2,true,100]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 99, 99, true, false, 25, 5, NULL, 97, 0, NULL, '[["lead",2,true,97]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 36, 36, true, false, 25, 5, NULL, 102, 0, NULL, '[["lead",2,true,102]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 107, 107, true, false, 25, 5, NULL, 99, 0, NULL, '[["lead",2,true,99]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 87, 87, true, false, 26, 5, NULL, 105, 0, NULL, '[["lead",2,true,105]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 42, 42, true, false, 26, 5, NULL, 106, 0, NULL, '[["lead",2,true,106]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 74, 74, true, false, 26, 5, NULL, 107, 0, NULL, '[["lead",2,true,107]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 71, 71, true, false, 26, 5, NULL, 110, 0, NULL, '[["lead",2,true,110]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 41, 41, true, false, 26, 5, NULL, 111, 0, NULL, '[["lead",2,true,111]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 85, 85, true, false, 26, 5, NULL, 108, 0, NULL, '[["lead",2,true,108]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 43, 43, true, false, 26, 5, NULL, 109, 0, NULL, '[["lead",2,true,109]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 94, 94, true, false, 27, 5, NULL, 113, 0, NULL, '[["lead",2,true,113]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 65, 65, true, false, 27, 5, NULL, 115, 0, NULL, '[["lead",2,true,115]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 78, 78, true, false, 27, 5, NULL, 114, 0, NULL, '[["lead",2,true,114]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 114, 110, true, false, 35, 6, 110, 3, 0, NULL, '[["import",2,true,3]]', false, false, '{"3":2}');
INSERT INTO public.record_states VALUES (2, 110, 110, false, false, 35, 3, NULL, 121, 0, NULL, '[["ana",1,false,121],["ben",1,false,122]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 100, 100, true, false, 36, 3, NULL, 9, 0, 0.5027666687965393, '[["ana",1,false,9],["ben",3,false,123]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 72, 72, true, false, 18, 4, NULL, 45, 0, NULL, '[["lead",1,true,45]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 70, 70, true, false, 18, 5, NULL, 40, 0, NULL, '[["lead",2,true,40]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 83, 83, true, false, 18, 4, NULL, 37, 0, NULL, '[["lead",1,true,37]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 63, 63, true, false, 18, 4, NULL, 39, 0, NULL, '[["lead",1,true,39]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 79, 79, true, false, 25, 5, NULL, 93, 0, NULL, '[["lead",2,true,93]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 66, 66, true, false, 25, 5, NULL, 101, 0, NULL, '[["lead",2,true,101]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 116, 116, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 117, 117, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 118, 118, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 119, 119, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 120, 120, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 121, 121, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 122, 122, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 123, 123, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 124, 124, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 125, 125, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 126, 126, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 127, 127, true, false, 29, 1, NULL, 0, 0, NULL, '[]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 39, 39, true, false, 19, 5, NULL, 51, 0, NULL, '[["lead",2,true,51]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 59, 59, true, false, 19, 5, NULL, 55, 0, NULL, '[["lead",2,true,55]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 55, 55, true, false, 20, 4, NULL, 58, 0, NULL, '[["lead",1,true,58]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 101, 101, true, false, 21, 5, NULL, 72, 0, NULL, '[["lead",2,true,72]]', true, false, NULL);
INSERT INTO public.record_states VALUES (2, 88, 88, true, false, 21, 5, NULL, 74, 0, NULL, '[["lead",2,true,74]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 82, 82, true, false, 21, 5, NULL, 70, 0, NULL, '[["lead",2,true,70]]', false, false, NULL);
INSERT INTO public.record_states VALUES (2, 58, 58, true, false, 22, 5, NULL, 86, 0, NULL, '[["lead",2,true,86]]', false, false, NULL);
INSERT INTO public.records VALUES (1, 0, 'r0', 2, 'Study 0 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 1, 'r1', 2, 'Study 1 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 2, 'r2', 2, 'Study 2 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 3, 'r3', 2, 'Study 3 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 4, 'r4', 2, 'Study 4 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 5, 'r5', 2, 'Study 5 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 6, 'r6', 2, 'Study 6 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 7, 'r7', 2, 'Study 7 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 8, 'r8', 2, 'Study 8 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 9, 'r9', 2, 'Study 9 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 10, 'r10', 2, 'Study 10 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 11, 'r11', 2, 'Study 11 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 12, 'r12', 2, 'Study 12 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 13, 'r13', 2, 'Study 13 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 14, 'r14', 2, 'Study 14 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 15, 'r15', 2, 'Study 15 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 16, 'r16', 2, 'Study 16 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 17, 'r17', 2, 'Study 17 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 18, 'r18', 2, 'Study 18 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 19, 'r19', 2, 'Study 19 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 20, 'r20', 2, 'Study 20 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 21, 'r21', 2, 'Study 21 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 22, 'r22', 2, 'Study 22 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (1, 23, 'r23', 2, 'Study 23 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 0, 'r0', 2, 'A study of casting and fracture, number 0', 'We looked at the sneezing, rhinovirus, kidney, asthma, rhinovirus, asthma, lozenges, dialysis, fracture, cough of these sample cohort outcome clinic.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 1, 'r1', 2, 'A study of retina and asthma, number 1', 'We looked at the kidney, ligament, inhaler, dialysis, asthma, fracture, kidney, tibia, retina, sneezing of these measured cohort outcome hospital.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 2, 'r2', 2, 'A study of retina and fracture, number 2', 'We looked at the insulin, inhaler, kidney, tibia, fracture, asthma, asthma, asthma, inhaler, insulin of these sample measured reported patients.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 3, 'r3', 2, 'A study of sneezing and lozenges, number 3', 'We looked at the cough, zinc, colds, ligament, kidney, colds, zinc, cough, retina, zinc of these dose sample outcome measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 4, 'r4', 2, 'A study of casting and insulin, number 4', 'We looked at the sneezing, zinc, insulin, casting, tibia, casting, insulin, tibia, insulin, retina of these baseline hospital cohort patients.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 5, 'r5', 2, 'A study of retina and ligament, number 5', 'We looked at the insulin, asthma, inhaler, fracture, kidney, tibia, asthma, asthma, asthma, asthma of these sample patients adults weeks.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 6, 'r6', 2, 'A study of kidney and colds, number 6', 'We looked at the ligament, insulin, zinc, insulin, kidney, tibia, zinc, ligament, inhaler, inhaler of these measured patients adults dose.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 7, 'r7', 2, 'A study of ligament and kidney, number 7', 'We looked at the dialysis, sneezing, asthma, retina, kidney, fracture, retina, inhaler, retina, insulin of these sample cohort adults measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 8, 'r8', 2, 'A study of sneezing and cough, number 8', 'We looked at the sneezing, lozenges, cough, colds, insulin, colds, lozenges, inhaler, dialysis, cough of these cohort weeks patients adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 9, 'r9', 2, 'A study of lozenges and retina, number 9', 'We looked at the cough, kidney, cough, casting, retina, inhaler, casting, insulin, zinc, fracture of these reported sample patients cohort.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 10, 'r10', 2, 'A study of fracture and inhaler, number 10', 'We looked at the casting, ligament, casting, kidney, asthma, insulin, dialysis, ligament, fracture, colds of these hospital reported weeks baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 11, 'r11', 2, 'A study of kidney and colds, number 11', 'We looked at the dialysis, lozenges, asthma, dialysis, insulin, ligament, ligament, insulin, rhinovirus, cough of these sample weeks dose adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 12, 'r12', 2, 'A study of fracture and colds, number 12', 'We looked at the inhaler, insulin, zinc, cough, casting, zinc, kidney, cough, casting, zinc of these clinic weeks baseline reported.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 13, 'r13', 2, 'A study of tibia and colds, number 13', 'We looked at the sneezing, tibia, retina, asthma, inhaler, ligament, fracture, inhaler, asthma, ligament of these outcome clinic adults measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 14, 'r14', 2, 'A study of ligament and casting, number 14', 'We looked at the dialysis, asthma, dialysis, dialysis, colds, dialysis, sneezing, inhaler, sneezing, tibia of these reported outcome sample clinic.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 15, 'r15', 2, 'A study of insulin and rhinovirus, number 15', 'We looked at the zinc, zinc, colds, sneezing, ligament, rhinovirus, ligament, retina, insulin, ligament of these patients cohort measured weeks.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 16, 'r16', 2, 'A study of ligament and insulin, number 16', 'We looked at the retina, dialysis, casting, asthma, tibia, kidney, inhaler, fracture, kidney, retina of these adults measured outcome sample.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 17, 'r17', 2, 'A study of fracture and zinc, number 17', 'We looked at the casting, zinc, tibia, inhaler, casting, lozenges, kidney, kidney, colds, cough of these baseline dose cohort adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 18, 'r18', 2, 'A study of kidney and insulin, number 18', 'We looked at the kidney, fracture, asthma, fracture, cough, insulin, insulin, ligament, inhaler, dialysis of these outcome measured weeks baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 19, 'r19', 2, 'A study of casting and inhaler, number 19', 'We looked at the ligament, casting, fracture, sneezing, colds, tibia, colds, insulin, retina, retina of these patients cohort baseline reported.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 20, 'r20', 2, 'A study of asthma and inhaler, number 20', 'We looked at the kidney, asthma, colds, asthma, dialysis, asthma, insulin, dialysis, asthma, asthma of these patients sample adults reported.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 21, 'r21', 2, 'A study of retina and inhaler, number 21', 'We looked at the casting, ligament, insulin, kidney, tibia, kidney, tibia, inhaler, colds, kidney of these sample measured clinic outcome.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 22, 'r22', 2, 'A study of insulin and dialysis, number 22', 'We looked at the insulin, inhaler, retina, rhinovirus, cough, tibia, kidney, insulin, ligament, ligament of these weeks clinic cohort reported.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 23, 'r23', 2, 'A study of asthma and dialysis, number 23', 'We looked at the fracture, asthma, inhaler, kidney, tibia, insulin, retina, insulin, ligament, fracture of these reported adults weeks sample.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 24, 'r24', 2, 'A study of ligament and ligament, number 24', 'We looked at the sneezing, inhaler, tibia, insulin, tibia, tibia, dialysis, kidney, ligament, insulin of these cohort hospital dose adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 25, 'r25', 2, 'A study of casting and fracture, number 25', 'We looked at the cough, lozenges, dialysis, inhaler, insulin, sneezing, ligament, dialysis, tibia, ligament of these clinic baseline measured adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 26, 'r26', 2, 'A study of sneezing and rhinovirus, number 26', 'We looked at the ligament, fracture, zinc, retina, inhaler, lozenges, sneezing, zinc, lozenges, asthma of these patients reported adults clinic.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 27, 'r27', 2, 'A study of dialysis and insulin, number 27', 'We looked at the fracture, asthma, fracture, casting, ligament, sneezing, insulin, ligament, kidney, insulin of these clinic sample dose reported.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 28, 'r28', 2, 'A study of cough and kidney, number 28', 'We looked at the asthma, fracture, asthma, ligament, asthma, casting, inhaler, casting, casting, ligament of these adults patients sample cohort.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 29, 'r29', 2, 'A study of asthma and colds, number 29', 'We looked at the colds, cough, sneezing, rhinovirus, dialysis, cough, colds, casting, rhinovirus, colds of these weeks outcome clinic adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 30, 'r30', 2, 'A study of insulin and lozenges, number 30', 'We looked at the ligament, retina, kidney, inhaler, tibia, dialysis, asthma, inhaler, asthma, colds of these hospital outcome dose weeks.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 31, 'r31', 2, 'A study of retina and colds, number 31', 'We looked at the casting, sneezing, kidney, retina, asthma, asthma, retina, retina, inhaler, colds of these baseline hospital weeks adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 32, 'r32', 2, 'A study of casting and fracture, number 32', 'We looked at the cough, colds, inhaler, retina, retina, rhinovirus, retina, lozenges, colds, inhaler of these outcome cohort hospital adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 33, 'r33', 2, 'A study of inhaler and zinc, number 33', 'We looked at the insulin, ligament, inhaler, casting, ligament, tibia, kidney, colds, dialysis, insulin of these dose hospital reported baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 34, 'r34', 2, 'A study of ligament and sneezing, number 34', 'We looked at the lozenges, casting, insulin, zinc, kidney, rhinovirus, cough, inhaler, fracture, rhinovirus of these patients dose clinic hospital.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 35, 'r35', 2, 'A study of insulin and retina, number 35', 'We looked at the asthma, asthma, kidney, asthma, inhaler, insulin, dialysis, asthma, tibia, fracture of these adults sample reported patients.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 36, 'r36', 2, 'A study of kidney and fracture, number 36', 'We looked at the casting, kidney, insulin, retina, dialysis, kidney, casting, tibia, fracture, insulin of these weeks outcome reported clinic.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 37, 'r37', 2, 'A study of kidney and asthma, number 37', 'We looked at the kidney, kidney, dialysis, dialysis, kidney, casting, lozenges, ligament, casting, dialysis of these cohort adults outcome patients.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 38, 'r38', 2, 'A study of cough and fracture, number 38', 'We looked at the asthma, fracture, casting, kidney, casting, insulin, fracture, casting, casting, insulin of these sample measured baseline adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 39, 'r39', 2, 'A study of rhinovirus and rhinovirus, number 39', 'We looked at the ligament, insulin, asthma, dialysis, asthma, inhaler, dialysis, sneezing, insulin, sneezing of these baseline clinic cohort dose.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 40, 'r40', 2, 'A study of insulin and kidney, number 40', 'We looked at the insulin, asthma, fracture, inhaler, kidney, dialysis, insulin, dialysis, dialysis, tibia of these reported outcome hospital baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 41, 'r41', 2, 'A study of fracture and asthma, number 41', 'We looked at the ligament, dialysis, casting, tibia, ligament, cough, fracture, casting, ligament, insulin of these adults weeks patients reported.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 42, 'r42', 2, 'A study of inhaler and ligament, number 42', 'We looked at the retina, asthma, casting, tibia, lozenges, fracture, casting, casting, ligament, fracture of these weeks patients cohort outcome.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 43, 'r43', 2, 'A study of retina and ligament, number 43', 'We looked at the colds, asthma, casting, tibia, insulin, inhaler, asthma, kidney, kidney, ligament of these sample clinic measured outcome.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 44, 'r44', 2, 'A study of cough and lozenges, number 44', 'We looked at the kidney, fracture, insulin, insulin, kidney, retina, cough, asthma, asthma, fracture of these reported clinic baseline outcome.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 45, 'r45', 2, 'A study of inhaler and ligament, number 45', 'We looked at the retina, insulin, kidney, kidney, cough, insulin, inhaler, asthma, tibia, asthma of these cohort baseline patients adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 46, 'r46', 2, 'A study of kidney and retina, number 46', 'We looked at the inhaler, casting, fracture, fracture, casting, asthma, retina, inhaler, retina, ligament of these reported dose cohort measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 47, 'r47', 2, 'A study of tibia and zinc, number 47', 'We looked at the retina, retina, fracture, kidney, insulin, retina, ligament, asthma, retina, asthma of these outcome measured baseline weeks.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 48, 'r48', 2, 'A study of casting and fracture, number 48', 'We looked at the lozenges, lozenges, lozenges, colds, retina, dialysis, retina, sneezing, ligament, rhinovirus of these measured cohort reported baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 49, 'r49', 2, 'A study of tibia and rhinovirus, number 49', 'We looked at the zinc, tibia, rhinovirus, insulin, tibia, casting, fracture, sneezing, ligament, rhinovirus of these patients measured dose adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 50, 'r50', 2, 'A study of tibia and ligament, number 50', 'We looked at the cough, tibia, inhaler, lozenges, fracture, ligament, inhaler, asthma, rhinovirus, casting of these reported sample patients adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 51, 'r51', 2, 'A study of zinc and dialysis, number 51', 'We looked at the cough, fracture, colds, kidney, tibia, retina, dialysis, kidney, kidney, ligament of these baseline clinic weeks outcome.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 52, 'r52', 2, 'A study of insulin and inhaler, number 52', 'We looked at the colds, tibia, insulin, insulin, fracture, tibia, ligament, inhaler, ligament, ligament of these reported outcome measured baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 53, 'r53', 2, 'A study of ligament and zinc, number 53', 'We looked at the fracture, rhinovirus, tibia, tibia, asthma, lozenges, tibia, kidney, tibia, tibia of these weeks baseline measured clinic.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 54, 'r54', 2, 'A study of colds and dialysis, number 54', 'We looked at the cough, inhaler, dialysis, fracture, colds, tibia, casting, rhinovirus, ligament, asthma of these measured adults cohort dose.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 55, 'r55', 2, 'A study of kidney and asthma, number 55', 'We looked at the sneezing, fracture, ligament, inhaler, rhinovirus, lozenges, sneezing, sneezing, asthma, rhinovirus of these clinic sample adults reported.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 56, 'r56', 2, 'A study of casting and tibia, number 56', 'We looked at the fracture, fracture, kidney, asthma, retina, casting, sneezing, rhinovirus, ligament, inhaler of these measured dose hospital adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 57, 'r57', 2, 'A study of lozenges and sneezing, number 57', 'We looked at the casting, zinc, cough, lozenges, insulin, cough, cough, rhinovirus, inhaler, kidney of these clinic weeks baseline patients.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 58, 'r58', 2, 'A study of dialysis and colds, number 58', 'We looked at the retina, inhaler, insulin, cough, retina, asthma, inhaler, fracture, fracture, colds of these weeks hospital measured patients.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 59, 'r59', 2, 'A study of inhaler and sneezing, number 59', 'We looked at the cough, asthma, asthma, lozenges, retina, inhaler, casting, asthma, retina, insulin of these reported weeks patients cohort.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 60, 'r60', 2, 'A study of ligament and insulin, number 60', 'We looked at the kidney, inhaler, casting, lozenges, insulin, lozenges, sneezing, ligament, colds, fracture of these hospital measured clinic dose.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 61, 'r61', 2, 'A study of casting and retina, number 61', 'We looked at the asthma, dialysis, fracture, colds, tibia, fracture, asthma, ligament, inhaler, inhaler of these measured cohort clinic baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 62, 'r62', 2, 'A study of zinc and rhinovirus, number 62', 'We looked at the cough, ligament, fracture, rhinovirus, colds, fracture, zinc, lozenges, cough, rhinovirus of these clinic dose baseline measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 63, 'r63', 2, 'A study of rhinovirus and casting, number 63', 'We looked at the lozenges, cough, cough, rhinovirus, rhinovirus, zinc, inhaler, kidney, inhaler, zinc of these sample adults dose measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 64, 'r64', 2, 'A study of inhaler and asthma, number 64', 'We looked at the dialysis, inhaler, dialysis, tibia, asthma, kidney, insulin, fracture, fracture, dialysis of these weeks dose measured baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 65, 'r65', 2, 'A study of dialysis and tibia, number 65', 'We looked at the kidney, zinc, fracture, asthma, insulin, retina, inhaler, fracture, casting, casting of these outcome clinic adults weeks.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 66, 'r66', 2, 'A study of tibia and asthma, number 66', 'We looked at the retina, kidney, asthma, casting, kidney, inhaler, lozenges, ligament, kidney, tibia of these hospital clinic weeks patients.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 67, 'r67', 2, 'A study of insulin and tibia, number 67', 'We looked at the fracture, kidney, asthma, inhaler, sneezing, asthma, kidney, colds, dialysis, lozenges of these reported sample clinic adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 68, 'r68', 2, 'A study of ligament and cough, number 68', 'We looked at the asthma, insulin, casting, fracture, fracture, zinc, colds, fracture, asthma, ligament of these clinic hospital reported measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 69, 'r69', 2, 'A study of ligament and kidney, number 69', 'We looked at the ligament, dialysis, colds, fracture, asthma, tibia, tibia, casting, colds, tibia of these cohort baseline outcome dose.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 70, 'r70', 2, 'A study of colds and fracture, number 70', 'We looked at the dialysis, ligament, casting, zinc, casting, sneezing, insulin, asthma, ligament, insulin of these dose weeks sample reported.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 71, 'r71', 2, 'A study of inhaler and kidney, number 71', 'We looked at the lozenges, dialysis, tibia, casting, kidney, asthma, retina, retina, retina, kidney of these baseline measured patients weeks.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 72, 'r72', 2, 'A study of lozenges and lozenges, number 72', 'We looked at the tibia, sneezing, tibia, cough, colds, tibia, rhinovirus, rhinovirus, colds, casting of these outcome sample weeks cohort.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 73, 'r73', 2, 'A study of dialysis and fracture, number 73', 'We looked at the ligament, retina, retina, asthma, retina, casting, kidney, colds, ligament, colds of these weeks reported adults dose.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 74, 'r74', 2, 'A study of fracture and insulin, number 74', 'We looked at the fracture, tibia, asthma, tibia, casting, asthma, asthma, asthma, dialysis, dialysis of these outcome measured weeks dose.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 75, 'r75', 2, 'A study of casting and ligament, number 75', 'We looked at the tibia, fracture, retina, retina, lozenges, ligament, sneezing, inhaler, inhaler, fracture of these dose weeks baseline measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 76, 'r76', 2, 'A study of zinc and dialysis, number 76', 'We looked at the tibia, asthma, inhaler, insulin, inhaler, colds, casting, retina, lozenges, ligament of these weeks clinic sample reported.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 77, 'r77', 2, 'A study of kidney and insulin, number 77', 'We looked at the colds, rhinovirus, cough, colds, inhaler, colds, tibia, colds, colds, cough of these hospital dose adults baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 78, 'r78', 2, 'A study of dialysis and ligament, number 78', 'We looked at the sneezing, casting, cough, dialysis, asthma, inhaler, kidney, cough, dialysis, inhaler of these weeks patients hospital reported.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 79, 'r79', 2, 'A study of asthma and casting, number 79', 'We looked at the retina, tibia, fracture, inhaler, tibia, dialysis, lozenges, inhaler, sneezing, ligament of these adults baseline cohort weeks.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 80, 'r80', 2, 'A study of tibia and tibia, number 80', 'We looked at the inhaler, ligament, kidney, asthma, tibia, asthma, inhaler, ligament, tibia, retina of these cohort adults sample measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 81, 'r81', 2, 'A study of inhaler and dialysis, number 81', 'We looked at the dialysis, ligament, sneezing, cough, dialysis, dialysis, inhaler, lozenges, inhaler, kidney of these clinic weeks outcome hospital.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 82, 'r82', 2, 'A study of fracture and casting, number 82', 'We looked at the asthma, retina, casting, dialysis, kidney, asthma, rhinovirus, kidney, inhaler, dialysis of these measured outcome weeks sample.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 83, 'r83', 2, 'A study of lozenges and ligament, number 83', 'We looked at the ligament, tibia, zinc, rhinovirus, colds, insulin, rhinovirus, rhinovirus, sneezing, cough of these adults weeks clinic outcome.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 84, 'r84', 2, 'A study of lozenges and dialysis, number 84', 'We looked at the zinc, retina, dialysis, asthma, retina, retina, dialysis, kidney, ligament, asthma of these dose reported hospital patients.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 85, 'r85', 2, 'A study of inhaler and retina, number 85', 'We looked at the fracture, retina, kidney, insulin, retina, kidney, tibia, sneezing, retina, inhaler of these dose hospital cohort weeks.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 86, 'r86', 2, 'A study of insulin and zinc, number 86', 'We looked at the casting, tibia, sneezing, tibia, tibia, retina, asthma, ligament, tibia, tibia of these outcome cohort baseline measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 87, 'r87', 2, 'A study of tibia and inhaler, number 87', 'We looked at the retina, fracture, tibia, dialysis, fracture, casting, dialysis, tibia, tibia, retina of these cohort adults baseline patients.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 88, 'r88', 2, 'A study of ligament and ligament, number 88', 'We looked at the fracture, insulin, cough, casting, casting, retina, sneezing, inhaler, dialysis, tibia of these adults weeks sample hospital.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 89, 'r89', 2, 'A study of retina and ligament, number 89', 'We looked at the tibia, fracture, kidney, inhaler, casting, cough, rhinovirus, insulin, ligament, retina of these adults weeks reported patients.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 90, 'r90', 2, 'A study of tibia and asthma, number 90', 'We looked at the fracture, ligament, casting, tibia, retina, insulin, sneezing, zinc, inhaler, dialysis of these measured reported hospital cohort.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 91, 'r91', 2, 'A study of kidney and asthma, number 91', 'We looked at the ligament, asthma, retina, casting, inhaler, retina, colds, lozenges, sneezing, fracture of these measured adults dose cohort.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 92, 'r92', 2, 'A study of inhaler and rhinovirus, number 92', 'We looked at the kidney, inhaler, cough, ligament, retina, dialysis, fracture, tibia, dialysis, inhaler of these reported outcome weeks measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 93, 'r93', 2, 'A study of kidney and kidney, number 93', 'We looked at the asthma, dialysis, ligament, casting, dialysis, casting, insulin, insulin, asthma, tibia of these cohort measured outcome baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 94, 'r94', 2, 'A study of dialysis and inhaler, number 94', 'We looked at the asthma, fracture, insulin, casting, insulin, colds, asthma, inhaler, casting, inhaler of these reported sample hospital baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 95, 'r95', 2, 'A study of rhinovirus and inhaler, number 95', 'We looked at the fracture, fracture, fracture, cough, ligament, tibia, ligament, colds, inhaler, inhaler of these outcome clinic reported dose.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 96, 'r96', 2, 'A study of cough and fracture, number 96', 'We looked at the insulin, kidney, casting, fracture, kidney, kidney, retina, tibia, ligament, fracture of these weeks cohort baseline hospital.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 97, 'r97', 2, 'A study of ligament and sneezing, number 97', 'We looked at the asthma, rhinovirus, inhaler, colds, sneezing, lozenges, kidney, kidney, zinc, rhinovirus of these sample cohort clinic adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 98, 'r98', 2, 'A study of retina and lozenges, number 98', 'We looked at the casting, retina, inhaler, inhaler, asthma, fracture, tibia, fracture, inhaler, casting of these dose reported clinic baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 99, 'r99', 2, 'A study of insulin and casting, number 99', 'We looked at the tibia, asthma, fracture, casting, dialysis, casting, casting, kidney, cough, asthma of these adults baseline dose measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 100, 'r100', 3, 'A study of zinc and zinc, number 100', 'We looked at the zinc, casting, zinc, zinc, zinc, retina, cough, colds, tibia, retina of these measured dose weeks sample.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 101, 'r101', 3, 'A study of ligament and insulin, number 101', 'We looked at the retina, inhaler, rhinovirus, ligament, ligament, casting, ligament, asthma, inhaler, rhinovirus of these hospital dose outcome patients.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 102, 'r102', 3, 'A study of rhinovirus and insulin, number 102', 'We looked at the insulin, sneezing, zinc, lozenges, rhinovirus, asthma, cough, dialysis, zinc, lozenges of these clinic dose measured hospital.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 103, 'r103', 3, 'A study of insulin and insulin, number 103', 'We looked at the fracture, dialysis, zinc, insulin, sneezing, ligament, sneezing, inhaler, fracture, fracture of these measured dose baseline outcome.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 104, 'r104', 3, 'A study of fracture and casting, number 104', 'We looked at the lozenges, inhaler, cough, kidney, colds, asthma, kidney, asthma, casting, dialysis of these reported adults outcome dose.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 105, 'r105', 3, 'A study of asthma and colds, number 105', 'We looked at the retina, kidney, inhaler, asthma, casting, fracture, kidney, asthma, fracture, insulin of these hospital adults clinic measured.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 106, 'r106', 3, 'A study of cough and cough, number 106', 'We looked at the cough, ligament, rhinovirus, sneezing, insulin, zinc, fracture, kidney, lozenges, ligament of these reported baseline cohort adults.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 107, 'r107', 3, 'A study of casting and asthma, number 107', 'We looked at the asthma, kidney, inhaler, dialysis, kidney, inhaler, inhaler, tibia, inhaler, retina of these cohort patients adults baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 108, 'r108', 3, 'A study of rhinovirus and ligament, number 108', 'We looked at the asthma, colds, insulin, asthma, retina, tibia, insulin, ligament, kidney, cough of these clinic cohort hospital reported.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 109, 'r109', 3, 'A study of zinc and asthma, number 109', 'We looked at the ligament, casting, retina, dialysis, dialysis, casting, inhaler, sneezing, zinc, insulin of these clinic outcome measured baseline.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 110, 'bare', 3, 'Zinc lozenges to shorten colds among older adults at home', '', '[]', '{"year":"2020","doi":"10.5555/made-up.1"}', NULL);
INSERT INTO public.records VALUES (2, 114, 'full', 5, 'Zinc lozenges to shorten colds among older adults at home', 'A trial of zinc for the colds of adults.', '[]', '{"year":"2020","doi":"10.5555/made-up.1"}', NULL);
INSERT INTO public.records VALUES (2, 115, 'e2', 5, 'Casting a broken tibia', 'We cast the broken bones of these adults.', '[]', '{"year":"2019"}', NULL);
INSERT INTO public.records VALUES (2, 112, '5b1a2e8ea694fa3b55cc79cb2b9e36ee', 8, '', '', '[]', '{}', 'w2');
INSERT INTO public.records VALUES (2, 113, '14a8308c44bfd930500b9eaead8a8bbe', 8, '', '', '[]', '{}', 'w3');
INSERT INTO public.records VALUES (2, 111, '31d6038e28a4352a4965ffa7e7823d22', 8, '', '', '[]', '{}', 'w1');
INSERT INTO public.records VALUES (2, 116, 'r200', 29, 'Study 200 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 117, 'r201', 29, 'Study 201 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 118, 'r202', 29, 'Study 202 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 119, 'r203', 29, 'Study 203 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 120, 'r204', 29, 'Study 204 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 121, 'r205', 29, 'Study 205 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 122, 'r206', 29, 'Study 206 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 123, 'r207', 29, 'Study 207 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 124, 'r208', 29, 'Study 208 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 125, 'r209', 29, 'Study 209 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 126, 'r210', 29, 'Study 210 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}', NULL);
INSERT INTO public.records VALUES (2, 127, 'r211', 29, 'Study 211 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}', NULL);
INSERT INTO public.requests VALUES ('default', 'f2f25758233b4e199dbb216eaf5ce621', 1, '\x6dee5b9b1fe6895da362ba8be97763e3e3fbe8fa94eb3d64e0bf5a2b637bb3d5', '\x0a1173657373696f6e732f66696e69736865641a177a696e63206c6f7a656e67657320666f7220636f6c64732a05776f726473320040014a0308880e51666666666666ee3f59666666666666ee3f68017a060880cae2d0068201060880cae2d006', 1798766010140197);
INSERT INTO public.requests VALUES ('default', 'b661ee4ea4b94abca13c8c8c1318bca3', 1, '\xf5f13bf28cb1a1ce59b8c563330641b473846156edfbc3cda3ccc6696f103669', '\x08182002321b73657373696f6e732f66696e69736865642f696d706f7274732f30', 1798766010181115);
INSERT INTO public.requests VALUES ('default', '8af0dbf7fb2e4fcdb8dfc9f4aefa8a52', 1, '\x30184928a747478ff898039453c5d5070edc9091996eaf2efc43e8150e290cd9', '\x0803', 1798766010244157);
INSERT INTO public.requests VALUES ('default', '95de568d4c2c467f91a36e2e23527266', NULL, '\x53da3d4e341cf644d961dd6cb2c6792d4b552ff4cf08890b19aae09962fa03fd', '\x0a1b7072696f72732f303132333435363738396162636465663031323312044f7572731a05776f72647322060880cae2d006', 1798766010287635);
INSERT INTO public.requests VALUES ('default', '0d6aa9f7ce4841d785536dad6a15be3b', 2, '\x453164a6ea3af86fedf08f27e6e1ad5a2879abf303e6aed626b97b90099ec029', '\x0a0d73657373696f6e732f7a696e631a0f446f6573207a696e632068656c703f2206547269616c732a05776f726473321d321b7072696f72732f3031323334353637383961626364656630313233380340024a0308880e51666666666666ee3f59666666666666ee3f600168017a0608bccae2d00682010608bccae2d0068a0102656e9a010b57726f6e6720746f706963', 1798766010304829);
INSERT INTO public.requests VALUES ('default', '75f15def10974a34b17f9128e948d339', 2, '\xdd813a2dab6bdf79a77ff165e4695cf6b900a3320914cde9c037f5b73c981a65', '\x08642002321773657373696f6e732f7a696e632f696d706f7274732f31', 1798766010392178);
INSERT INTO public.requests VALUES ('default', '1a31aafcdd95470786d76926804f6bf9', 2, '\x79d3fcae972110703be720b69fef5582ce630b85fd5a8b0b00454c7a110c5063', '\x080b2003321773657373696f6e732f7a696e632f696d706f7274732f30', 1798766010419660);
INSERT INTO public.requests VALUES ('default', '4f04df13455446c98559d6b11c5b31af', 2, '\x216bc3f327e76579a71c8190b4db3f8fb9e027e1562d5185ee715286df569763', '\x0a0363737610032802425654686520686561646572206e616d6573206e6f20636f6c756d6e206f66206162737472616374732e204966207468657265206973206f6e652c2068656164206974202761627374726163742720286c696e652031292e4804521773657373696f6e732f7a696e632f696d706f7274732f32', 1798766010470632);
INSERT INTO public.requests VALUES ('default', '8d1e31a0d901455b8f86b6817a0b1de8', 2, '\x6cab63567b2fd7267da21ed165ca722ba6923c9bcc614ebbecf88c8fe62dc306', '\x0a036373761002200128024805521773657373696f6e732f7a696e632f696d706f7274732f33', 1798766010516027);
INSERT INTO public.requests VALUES ('default', 'df727207a29b4827bcdc1973836db595', 2, '\xb2d8be5a9c6a1221694ac25a8c776cac6d074cffb084e8895962aa21056de491', '\x08012006321773657373696f6e732f7a696e632f696d706f7274732f34', 1798766010541488);
INSERT INTO public.requests VALUES ('default', '45d79466b0504a17b783c838cb3da19e', 2, '\x4916cc782cf9723c385b5caaa24e8b8ed3e3b135458d2da48386b5a70c58662e', '\x0807', 1798766010558393);
INSERT INTO public.requests VALUES ('default', '85c55656b3bc4a0aa958d8b9f62e10e7', 2, '\x3fe4521530fdc0e66ce3b00f89afceca1cbf823ee6caccfb1be0f17fd45f2a11', '\x08031808', 1798766010601954);
INSERT INTO public.requests VALUES ('default', '7034764c90f6428d9f1afdadf77dcfbb', 2, '\x1a0ec153af73bee02bcd357ca40fb049b2cb7f1fbe586459f994e423b31cc4a3', '\x0a0d73657373696f6e732f7a696e631a177a696e63206c6f7a656e67657320666f7220636f6c64732206547269616c732a05776f726473321d321b7072696f72732f3031323334353637383961626364656630313233380340024a0308880e51666666666666ee3f59666666666666ee3f6001680970717a0608bccae2d00682010608e8cce2d0068a0102656e9a010b57726f6e6720746f706963a00108', 1798766010620226);
INSERT INTO public.requests VALUES ('default', '83c5bce0e11f408e84374713e1941a7c', 2, '\x5d19e2e9b536606ab2c8bde6df5a60aad072b31599f6f4aade6bd19f528c248e', '\x080a', 1798766010644603);
INSERT INTO public.requests VALUES ('default', 'a77a7f5f72a643c0a4199aebd8acff3c', 2, '\xbba1afa90974568b4b341eb55f9384b01435970e9e7eec50ae78b67aa8859e56', '\x080b12027231', 1798766010660146);
INSERT INTO public.requests VALUES ('default', '336360fca2704a808473232414c6b1f6', 2, '\x392f65d24498985b1f81c490c48c7ea6e84e381a3becf0e773b28c844e7d2e62', '\x080c', 1798766010684328);
INSERT INTO public.requests VALUES ('default', '3076e6dad3bd4fbfbfd865c64707b067', 2, '\x736263a54a79da3517093fd9c071378e4f854b99939115d566a4f0d964fd0912', '\x080d', 1798766010693255);
INSERT INTO public.requests VALUES ('default', 'ec3daa8f464c48f18682a1c13818b501', 2, '\xd177c435d14d95b8b2e69c9c64e0eecbef5d85748cb77bdfdafc30fa74f3823f', '\x080e', 1798766010803136);
INSERT INTO public.requests VALUES ('default', '87ca0d8023524c5d857af8727d106536', 2, '\x63de157ecfe12294f4af0973f115ecef5d4db7578ad58cc23b451c620c16cd9e', '\x080f', 1798766010848714);
INSERT INTO public.requests VALUES ('default', '3b184dab38b54ff887ea45646a90c35a', 2, '\xbecbd6c252f2bb10529c6a186d32ebd8bb424c6edca5db728cb1f0ec8dc40d11', '\x0810', 1798766010890693);
INSERT INTO public.requests VALUES ('default', 'f2a2a014cc2e45ffad263bfd543db048', 2, '\x66576c41b158ace05d03630e77925521962aa7c666a5ebe805ad2748406a8ab9', '\x0811', 1798766010902875);
INSERT INTO public.requests VALUES ('default', 'ca1c4ff9563145fd9b0ab6acb6bba938', 2, '\xce20a9116deccee5b6c90557eddcccd865dfb727ba0af476dd9da385d2940c11', '\x0812', 1798766011769516);
INSERT INTO public.requests VALUES ('default', 'd10dd15bf07247c4a0dfbcc0b21383f0', 2, '\x24b19034ec8598aac7709d1c4cfaf09711e1c9f14b67926ef3638014f4b7c2d6', '\x0813', 1798766012253163);
INSERT INTO public.requests VALUES ('default', '73e05f33f6a1493aa6b91bfd5b9ca629', 2, '\x250f28268368eae36e949b48c993c678c9330e9d326ce5f8c5230f2f318ad738', '\x0814', 1798766012463587);
INSERT INTO public.requests VALUES ('default', '500efb84010a47eabdc03c3299da5a80', 2, '\xe36957cc1eb3ee929ca7ede2529cd0bf62c7c30a0d3e673f7a69acce32646440', '\x0815', 1798766012689842);
INSERT INTO public.requests VALUES ('default', '2816b9cef9434fa6bbf9647a391a88ed', 2, '\x1921be74dc9c803781d34a9e3376c1fc260f1a26d0a868bc8e615a5223789f04', '\x0816', 1798766012764298);
INSERT INTO public.requests VALUES ('default', '143abea3c39446beac34b735d38841ba', 2, '\xd1fd9689d946cb4f6264c53e8643bdec098642a6d1e3cce25246c1f52bdfb1f4', '\x0817', 1798766012828651);
INSERT INTO public.requests VALUES ('default', '441247a6c4ce46d594c4e247c411511e', 2, '\x6d662860905017a587596cbb177d58cdc4c7d2d7c58d223526fef19515d71a50', '\x0a1573657373696f6e732f7a696e632f73746f70732f31129404496e20616c6c2c203732206f6620313131207265636f72647320776572652073637265656e656420616e6420323420696e636c756465642c206e6f7420636f756e74696e672031206475706c696361746520616e6420312077697468647261776e207265636f72642e2041207265706c6179206f66207468652073637265656e696e67207769746820657669736966742773206d6f64656c2027776f726473272064726577203731207265636f7264732c20616c6c206f6620776869636820776572652073637265656e65642e20546865206d6f64656c20616c736f2077656967686564206f7574736964652073636f7265732066726f6d20276a75646765272c206465636c6172656420746f2068617665207365656e206e6f20766f74652e204f6e2074686174206f726465722c2065766973696674277320656d7069726963616c2072756c652c2063616c69627261746564206f6e2035352066696e697368656420726576696577732c2072656a656374656420746865206879706f746865736973207468617420726563616c6c207761732062656c6f77203935252c20776974682039352520636f6e666964656e6365202870203d20302e30333537292e20466f722036206f66207468652073637265656e6564207265636f7264732c2061206d616368696e65277320766f74652073746f6f6420696e20666f722061206675727468657220726576696577657227732e1a0a63616c6962726174656421666666666666ee3f29666666666666ee3f31922449922449a23f3a0c08711027281830303801400140474a177a696e63206c6f7a656e67657320666f7220636f6c64735206547269616c735a02656e60036a05302e312e307205776f7264738201186275696c74696e403435306231626333393231363537376388011792010608fcd1e2d0069a01056a75646765', 1798766012917291);
INSERT INTO public.requests VALUES ('default', 'e7f8cbc9367948129a23b06600de2a7d', 2, '\x0e29fece0b7c1318125559cf0a8991fabea20439004e3b61246ab4421b7dd810', '\x0819', 1798766012986908);
INSERT INTO public.requests VALUES ('default', '18468d14af1842db9a2e93a0c77bf50f', 2, '\xf199f8469a0683cc073f0db60a6265c3737233058088a8d657b00a0112af39a8', '\x081a', 1798766013067687);
INSERT INTO public.requests VALUES ('default', '1f715583c4454592a8d1bcc94c8a82a4', 2, '\xedbf9b481ff790089e82cbd0f04d7c5d05cecc1a858ab42532d2391304cb5b2a', '\x081b', 1798766013141135);
INSERT INTO public.requests VALUES ('default', '1e88effb33e249e1a87e546d067a0884', 2, '\xed8d70219f968f22c5f1fd84820925f05e1be37efb3a07113deb8ed91178e39e', '\x0a1573657373696f6e732f7a696e632f73746f70732f32129604496e20616c6c2c203937206f6620313131207265636f72647320776572652073637265656e656420616e6420323420696e636c756465642c206e6f7420636f756e74696e672031206475706c696361746520616e6420312077697468647261776e207265636f72642e2041207265706c6179206f66207468652073637265656e696e67207769746820657669736966742773206d6f64656c2027776f726473272064726577203936207265636f7264732c20616c6c206f6620776869636820776572652073637265656e65642e20546865206d6f64656c20616c736f2077656967686564206f7574736964652073636f7265732066726f6d20276a75646765272c206465636c6172656420746f2068617665207365656e206e6f20766f74652e204f6e2074686174206f726465722c2074686520687970657267656f6d65747269632074657374206f662043616c6c616768616e20616e64204dc3bc6c6c65722d48616e73656e202832303230292072656a656374656420746865206879706f746865736973207468617420726563616c6c207761732062656c6f77203935252c20776974682039352520636f6e666964656e6365202870203d20302e30343631292e20466f722036206f66207468652073637265656e6564207265636f7264732c2061206d616368696e65277320766f74652073746f6f6420696e20666f722061206675727468657220726576696577657227732e1a0673747269637421666666666666ee3f29666666666666ee3f31166fb0958299a73f3a0c0871100e281830493801400140604a177a696e63206c6f7a656e67657320666f7220636f6c64735206547269616c735a02656e60036a05302e312e307205776f7264738201186275696c74696e403435306231626333393231363537376388011b92010608ecd3e2d0069a01056a75646765', 1798766013228441);
INSERT INTO public.requests VALUES ('default', 'a6605b1ad4184f9c994f16df4418d164', 2, '\x6de950023dc303875baf1d2f00cd2f2c8ee740dc6c0c16351f66d7fb87c259a0', '\x080c201d321773657373696f6e732f7a696e632f696d706f7274732f35', 1798766013275911);
INSERT INTO public.requests VALUES ('default', '105c0c9d7dd648228c39b5368cb362ab', 2, '\xb3fa28966aec1993e035b726cec155c179acb5a22bb961020595f29b36cb74aa', '\x0a1773657373696f6e732f7a696e632f73616d706c65732f31101a18032203723634220372313022047232313139666666666666ee3f424c412072616e646f6d2073616d706c65206f6620332077617320647261776e2066726f6d2074686520323620756e726561642e205374696c6c20776974686f75742061206c6162656c3a20332e4a0608e4d4e2d006', 1798766013309271);
INSERT INTO public.requests VALUES ('default', '6cd40fb8cb984038ba5c99c91af5cd7e', 2, '\xb315fcd6c345bf5c319bbc59ee7436c9054198d4bef1289db8d59f52a6ffb990', '\x081f', 1798766013416877);
INSERT INTO public.requests VALUES ('default', '901b220c9a5d4ef4ae513d98430eae59', 2, '\x6102be6e93e509bfb20f723c877a3365bd9045ee9d2c426889df8e9aba00e996', '\x0820', 1798766013451304);
INSERT INTO public.requests VALUES ('default', 'c1f239b765974a85ae5a0c95396796f6', 2, '\x4df1dd5e50e2f42221ccf6b99857c8cacb82ee44fc3268d122365d2e41d58d44', '\x0821', 1798766013492177);
INSERT INTO public.requests VALUES ('default', '38305c868804417bb4df995eb6ac5f0d', 2, '\xde0b8342b47f5820fed5570fda2330659ae97b8e43f14d1c538241f50a157ea1', '\x0822', 1798766013547469);
INSERT INTO public.requests VALUES ('default', 'df27600730914ce190e4b85b95025122', 2, '\x2e7ec4fa5d32e27f076eb8a15637b8d0c044fffe9aa4b8e012513229f7af2c90', '\x0823', 1798766013576253);
INSERT INTO public.requests VALUES ('default', '1f83ef919b0443689d4886b1c98f2580', 2, '\xe94e4782c8c17b05a8309415aee31ca1398c110b6f1db2b1145f8efed49a904d', '\x0824', 1798766013731879);
INSERT INTO public.requests VALUES ('default', '626564a0d2184e7ba022545e4055ce32', 2, '\xe94a599eb263946ce40386afa3414322e924b25095da0b479ce4912b43b08d0a', '\x0825', 1798766013807003);
INSERT INTO public.samples VALUES (2, 1, 1780001380000000, 0.95, 26, '[64,10,127]');
INSERT INTO public.score_sources VALUES (2, 'judge', true, 10);
INSERT INTO public.sessions VALUES (1, 'sessions/011c1ccc0d43c6aa0c64', 'default', true, 3, 2, 3, 1, 24, 24, 1780000000000000, 1780000000000000, 'words', '{}', 0, 1, 1800000000, 0.95, 0.95, false, '', 'zinc lozenges for colds', '', '[]', 0, 'sessions/finished', false, '[]', 0, 0, 0, 0, 0);
INSERT INTO public.sessions VALUES (2, 'sessions/f443b5a0d17c489fdded', 'default', true, 37, 29, 37, 12, 128, 124, 1780000060000000, 1780001440000000, 'words', '{"prior":"priors/0123456789abcdef0123"}', 3, 2, 1800000000, 0.95, 0.95, true, '', 'zinc lozenges for colds', 'Trials', '["en"]', 1, 'sessions/zinc', false, '["Wrong topic"]', 5, 3, 9, 6, 10);
INSERT INTO public.stops VALUES (2, 1, 1780001020000000, 'sessions/zinc/stops/1', '57af1a74a610cd246a5abfdf3dc2c95e532268265bc699e1427673fdc7b955e7', '{"version":23,"rule":"calibrated","recall_target":0.95,"confidence":0.95,"p_value":0.03571428571428571,"threshold":0.05,"statement":"In all, 72 of 111 records were screened and 24 included, not counting 1 duplicate and 1 withdrawn record. A replay of the screening with evisift''s model ''words'' drew 71 records, all of which were screened. The model also weighed outside scores from ''judge'', declared to have seen no vote. On that order, evisift''s empirical rule, calibrated on 55 finished reviews, rejected the hypothesis that recall was below 95%, with 95% confidence (p = 0.0357). For 6 of the screened records, a machine''s vote stood in for a further reviewer''s.","question":"zinc lozenges for colds","criteria":"Trials","eligible_languages":["en"],"seed":3,"software_version":"0.1.0","preset":"words","encoder_revision":"","prior":"builtin@450b1bc39216577c","counts":[39,0,0,24,48,1,1],"replayed_count":71,"score_sources":["judge"]}', '{"states":"41147151451545541415111115455415454115551111511544551554545541441115555145155411115451515515511554514545554155688855","withdrawn_included":[],"withdrawn_excluded":[],"unreadable":[],"order":[100,114,3,6,12,62,17,83,53,76,57,26,29,9,34,72,63,8,49,70,15,102,97,48,106,0,39,95,77,32,44,55,54,59,19,86,68,11,104,38,109,91,60,51,108,33,25,92,82,47,101,103,88,105,13,56,50,75,28,31,84,96,69,67,58,73,27,37,89,14,98],"calibration":[0.95,[0.2732,0.3139,0.3384,0.4618,0.4767,0.4907,0.4961,0.5341,0.6215,0.6274,0.6865,0.6979,0.709,0.7431,0.7624,0.778,0.7848,0.7932,0.7937,0.8091,0.8157,0.8264,0.8288,0.8291,0.8322,0.8398,0.8458,0.8504,0.8714,0.8811,0.8868,0.8901,0.8916,0.9,0.9034,0.9073,0.9184,0.9217,0.9315,0.9333,0.9428,0.9494,0.9603,0.9604,0.9622,0.9625,0.9677,0.9729,0.973,0.9772,0.979,0.9794,0.9824,0.992,0.9944]]}');
INSERT INTO public.stops VALUES (2, 2, 1780001260000000, 'sessions/zinc/stops/2', '5018977eb59d9ac3c55eabd5669ad514b7e41a98a355e8ef10d45bed2b9b7a9a', '{"version":27,"rule":"strict","recall_target":0.95,"confidence":0.95,"p_value":0.046093064091307465,"threshold":0.05,"statement":"In all, 97 of 111 records were screened and 24 included, not counting 1 duplicate and 1 withdrawn record. A replay of the screening with evisift''s model ''words'' drew 96 records, all of which were screened. The model also weighed outside scores from ''judge'', declared to have seen no vote. On that order, the hypergeometric test of Callaghan and Müller-Hansen (2020) rejected the hypothesis that recall was below 95%, with 95% confidence (p = 0.0461). For 6 of the screened records, a machine''s vote stood in for a further reviewer''s.","question":"zinc lozenges for colds","criteria":"Trials","eligible_languages":["en"],"seed":3,"software_version":"0.1.0","preset":"words","encoder_revision":"","prior":"builtin@450b1bc39216577c","counts":[14,0,0,24,73,1,1],"replayed_count":96,"score_sources":["judge"]}', '{"states":"41547155451545541455515155455455454155551555511544551554545545441555555545555455155455555555515554554545554555688855","withdrawn_included":[],"withdrawn_excluded":[],"unreadable":[],"order":[100,114,3,6,12,62,17,83,53,76,57,26,29,9,34,72,63,8,49,70,15,102,97,48,106,0,39,95,77,32,44,55,54,59,19,86,68,11,104,38,109,91,60,51,108,33,25,92,82,47,101,103,88,105,13,56,50,75,28,31,84,96,69,67,58,73,27,37,89,14,98,79,90,30,81,99,18,107,61,66,36,24,7,87,42,74,85,43,71,41,22,94,78,65,20,2],"calibration":[0.95,[0.2732,0.3139,0.3384,0.4618,0.4767,0.4907,0.4961,0.5341,0.6215,0.6274,0.6865,0.6979,0.709,0.7431,0.7624,0.778,0.7848,0.7932,0.7937,0.8091,0.8157,0.8264,0.8288,0.8291,0.8322,0.8398,0.8458,0.8504,0.8714,0.8811,0.8868,0.8901,0.8916,0.9,0.9034,0.9073,0.9184,0.9217,0.9315,0.9333,0.9428,0.9494,0.9603,0.9604,0.9622,0.9625,0.9677,0.9729,0.973,0.9772,0.979,0.9794,0.9824,0.992,0.9944]]}');
INSERT INTO public.votes VALUES (1, 1, 3, 1780000000000000, 0, 'ana', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 2, 3, 1780000000000000, 1, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 3, 3, 1780000000000000, 2, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 4, 3, 1780000000000000, 3, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 5, 3, 1780000000000000, 4, 'ana', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 6, 3, 1780000000000000, 5, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 7, 3, 1780000000000000, 6, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 8, 3, 1780000000000000, 7, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 9, 3, 1780000000000000, 8, 'ana', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 10, 3, 1780000000000000, 9, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 11, 3, 1780000000000000, 10, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 12, 3, 1780000000000000, 11, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 13, 3, 1780000000000000, 12, 'ana', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 14, 3, 1780000000000000, 13, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 15, 3, 1780000000000000, 14, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 16, 3, 1780000000000000, 15, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 17, 3, 1780000000000000, 16, 'ana', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 18, 3, 1780000000000000, 17, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 19, 3, 1780000000000000, 18, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 20, 3, 1780000000000000, 19, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 21, 3, 1780000000000000, 20, 'ana', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 22, 3, 1780000000000000, 21, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 23, 3, 1780000000000000, 22, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (1, 24, 3, 1780000000000000, 23, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 1, 4, 1780000180000000, 111, 'import', 2, true, '', '[]', '', '', 0, NULL, NULL, 2, false, false);
INSERT INTO public.votes VALUES (2, 2, 4, 1780000180000000, 113, 'import', 1, true, '', '[]', '', '', 0, NULL, NULL, 2, false, false);
INSERT INTO public.votes VALUES (2, 3, 5, 1780000240000000, 114, 'import', 2, true, '', '[]', '', '', 0, NULL, NULL, 3, false, false);
INSERT INTO public.votes VALUES (2, 4, 5, 1780000240000000, 115, 'import', 2, true, '', '[]', '', '', 0, NULL, NULL, 3, false, false);
INSERT INTO public.votes VALUES (2, 5, 7, 1780000300000000, 112, 'ana', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 6, 8, 1780000300000000, 111, 'import', 5, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 7, 8, 1780000300000000, 113, 'import', 5, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 8, 8, 1780000300000000, 112, 'ana', 5, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, true);
INSERT INTO public.votes VALUES (2, 9, 14, 1780000480000000, 100, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 13, 0.5027666687965393, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 10, 14, 1780000480000000, 3, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 13, 0.49333256483078003, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 11, 14, 1780000480000000, 12, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 13, 0.48757708072662354, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 12, 14, 1780000480000000, 62, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 13, 0.4791527986526489, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 13, 14, 1780000480000000, 17, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 13, 0.47648555040359497, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 14, 14, 1780000480000000, 76, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 13, 0.46305304765701294, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 15, 14, 1780000480000000, 6, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 13, 0.45999687910079956, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 16, 14, 1780000480000000, 33, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 13, 0.45888352394104004, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 17, 15, 1780000540000000, 100, 'ben', 1, false, '', '[]', '', 'unfinished', 0, 0.5027666687965393, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 18, 15, 1780000540000000, 3, 'ben', 1, false, '', '[]', '', 'unfinished', 0, 0.49333256483078003, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 19, 15, 1780000540000000, 12, 'ben', 1, false, '', '[]', '', 'unfinished', 0, 0.48757708072662354, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 20, 15, 1780000540000000, 62, 'ben', 1, false, '', '[]', '', 'unfinished', 0, 0.4791527986526489, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 21, 15, 1780000540000000, 17, 'ben', 1, false, '', '[]', '', 'unfinished', 0, 0.47648555040359497, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 22, 15, 1780000540000000, 76, 'ben', 2, false, '', '[]', '', 'unfinished', 0, 0.46305304765701294, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 23, 15, 1780000540000000, 6, 'ben', 2, false, '', '[]', '', 'unfinished', 0, 0.45999687910079956, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 24, 15, 1780000540000000, 33, 'ben', 2, false, '', '[]', '', 'unfinished', 0, 0.45888352394104004, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 25, 16, 1780000600000000, 57, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 15, 0.75506991147995, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 26, 16, 1780000600000000, 26, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 15, 0.7464372515678406, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 27, 16, 1780000600000000, 29, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 15, 0.7429206371307373, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 28, 16, 1780000600000000, 51, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 15, 0.7427132725715637, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 29, 16, 1780000600000000, 53, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 15, 0.7399960160255432, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 30, 16, 1780000600000000, 34, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/0123456789abcdef0123 and outside scores', 'relevance', 15, 0.7296922206878662, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 31, 17, 1780000600000000, 57, 'model', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, true, false);
INSERT INTO public.votes VALUES (2, 32, 17, 1780000600000000, 26, 'model', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, true, false);
INSERT INTO public.votes VALUES (2, 33, 17, 1780000600000000, 29, 'model', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, true, false);
INSERT INTO public.votes VALUES (2, 34, 17, 1780000600000000, 51, 'model', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, true, false);
INSERT INTO public.votes VALUES (2, 35, 17, 1780000600000000, 53, 'model', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, true, false);
INSERT INTO public.votes VALUES (2, 36, 17, 1780000600000000, 34, 'model', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, true, false);
INSERT INTO public.votes VALUES (2, 37, 18, 1780000660000000, 83, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 38, 18, 1780000660000000, 9, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 39, 18, 1780000660000000, 63, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 40, 18, 1780000660000000, 70, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 41, 18, 1780000660000000, 86, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 42, 18, 1780000660000000, 8, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 43, 18, 1780000660000000, 49, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 44, 18, 1780000660000000, 97, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 45, 18, 1780000660000000, 72, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 46, 18, 1780000660000000, 15, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 87, 23, 1780000960000000, 73, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 88, 23, 1780000960000000, 27, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 89, 23, 1780000960000000, 37, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 90, 23, 1780000960000000, 89, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 91, 23, 1780000960000000, 14, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 92, 23, 1780000960000000, 98, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 93, 25, 1780001080000000, 79, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 94, 25, 1780001080000000, 90, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 95, 25, 1780001080000000, 30, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 96, 25, 1780001080000000, 81, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 97, 25, 1780001080000000, 99, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 98, 25, 1780001080000000, 18, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 99, 25, 1780001080000000, 107, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 100, 25, 1780001080000000, 61, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 101, 25, 1780001080000000, 66, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 102, 25, 1780001080000000, 36, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 47, 19, 1780000720000000, 102, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 48, 19, 1780000720000000, 48, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 49, 19, 1780000720000000, 106, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 50, 19, 1780000720000000, 0, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 51, 19, 1780000720000000, 39, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 52, 19, 1780000720000000, 95, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 53, 19, 1780000720000000, 77, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 54, 19, 1780000720000000, 32, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 55, 19, 1780000720000000, 59, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 56, 19, 1780000720000000, 109, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 57, 20, 1780000780000000, 44, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 58, 20, 1780000780000000, 55, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 59, 20, 1780000780000000, 54, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 60, 20, 1780000780000000, 19, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 61, 20, 1780000780000000, 68, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 62, 20, 1780000780000000, 11, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 63, 20, 1780000780000000, 104, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 64, 20, 1780000780000000, 38, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 65, 20, 1780000780000000, 60, 'lead', 1, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 66, 20, 1780000780000000, 25, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 67, 21, 1780000840000000, 91, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 68, 21, 1780000840000000, 108, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 69, 21, 1780000840000000, 92, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 70, 21, 1780000840000000, 82, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 71, 21, 1780000840000000, 47, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 72, 21, 1780000840000000, 101, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 73, 21, 1780000840000000, 103, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 74, 21, 1780000840000000, 88, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 75, 21, 1780000840000000, 105, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 76, 21, 1780000840000000, 13, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 77, 22, 1780000900000000, 56, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 78, 22, 1780000900000000, 50, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 79, 22, 1780000900000000, 75, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 80, 22, 1780000900000000, 28, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 81, 22, 1780000900000000, 31, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 82, 22, 1780000900000000, 84, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 83, 22, 1780000900000000, 96, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 84, 22, 1780000900000000, 69, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 85, 22, 1780000900000000, 67, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 86, 22, 1780000900000000, 58, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 103, 26, 1780001140000000, 24, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 104, 26, 1780001140000000, 7, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 105, 26, 1780001140000000, 87, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 106, 26, 1780001140000000, 42, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 107, 26, 1780001140000000, 74, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 108, 26, 1780001140000000, 85, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 109, 26, 1780001140000000, 43, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 110, 26, 1780001140000000, 71, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 111, 26, 1780001140000000, 41, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 112, 26, 1780001140000000, 22, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 113, 27, 1780001200000000, 94, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 114, 27, 1780001200000000, 78, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 115, 27, 1780001200000000, 65, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 116, 27, 1780001200000000, 20, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 117, 27, 1780001200000000, 2, 'lead', 2, true, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 118, 31, 1780001440000000, 1, 'model', 2, false, '', '[]', '', '', 0, NULL, NULL, NULL, true, false);
INSERT INTO public.votes VALUES (2, 119, 32, 1780001440000000, 5, 'ana', 2, false, 'Not zinc 🙂', '["Wrong topic"]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 120, 33, 1780001440000000, 10, 'ben', 4, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 121, 34, 1780001440000000, 110, 'ana', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 122, 35, 1780001440000000, 110, 'ben', 1, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 123, 36, 1780001440000000, 100, 'ben', 3, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
INSERT INTO public.votes VALUES (2, 124, 37, 1780001440000000, 3, 'ana', 5, false, '', '[]', '', '', 0, NULL, NULL, NULL, false, false);
SELECT pg_catalog.setval('public.sessions_id_seq', 2, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_pkey PRIMARY KEY (session_id, version, field);
ALTER TABLE ONLY public.distinct_pairs
    ADD CONSTRAINT distinct_pairs_pkey PRIMARY KEY (session_id, "position", original);
ALTER TABLE ONLY public.doubtful_pairs
    ADD CONSTRAINT doubtful_pairs_pkey PRIMARY KEY (session_id, "position", original);
ALTER TABLE ONLY public.import_records
    ADD CONSTRAINT import_records_pkey PRIMARY KEY (session_id, "position", import_number);
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_pkey PRIMARY KEY (session_id, number);
ALTER TABLE ONLY public.known_studies
    ADD CONSTRAINT known_studies_pkey PRIMARY KEY (session_id, import_number, record_id);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (session_id, "position", reviewer);
ALTER TABLE ONLY public.outside_scores
    ADD CONSTRAINT outside_scores_pkey PRIMARY KEY (session_id, source, "position");
ALTER TABLE ONLY public.priors
    ADD CONSTRAINT priors_pkey PRIMARY KEY (tenant, name);
ALTER TABLE ONLY public.record_states
    ADD CONSTRAINT record_states_pkey PRIMARY KEY (session_id, "position");
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (session_id, "position");
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (tenant, request_id);
ALTER TABLE ONLY public.samples
    ADD CONSTRAINT samples_pkey PRIMARY KEY (session_id, number);
ALTER TABLE ONLY public.score_sources
    ADD CONSTRAINT score_sources_pkey PRIMARY KEY (session_id, source);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.stops
    ADD CONSTRAINT stops_pkey PRIMARY KEY (session_id, number);
ALTER TABLE ONLY public.votes
    ADD CONSTRAINT votes_pkey PRIMARY KEY (session_id, sequence);
CREATE UNIQUE INDEX api_keys_by_digest ON public.api_keys USING btree (digest);
CREATE INDEX priors_by_due_time ON public.priors USING btree (due_time);
CREATE INDEX record_states_by_group ON public.record_states USING btree (((session_id - 2)), group_id);
CREATE INDEX record_states_by_state ON public.record_states USING btree (((session_id - 3)), state, "position");
CREATE INDEX record_states_by_version ON public.record_states USING btree (((session_id - 1)), version);
CREATE INDEX record_states_unfinished ON public.record_states USING btree (((session_id - 4)), read_order) WHERE ((state <= 2) AND (read_order > 0));
CREATE UNIQUE INDEX records_by_id ON public.records USING btree (((session_id - 1)), record_id);
CREATE INDEX records_by_text_version ON public.records USING btree (((session_id - 2)), text_version);
CREATE INDEX requests_by_session ON public.requests USING btree (session_id);
CREATE UNIQUE INDEX sessions_by_chosen_name ON public.sessions USING btree (tenant, chosen_name);
CREATE UNIQUE INDEX sessions_by_name ON public.sessions USING btree (name);
CREATE INDEX sessions_by_tenant ON public.sessions USING btree (tenant, create_time, name) WHERE visible;
CREATE INDEX votes_by_record ON public.votes USING btree (((session_id - 1)), "position");
ALTER TABLE ONLY public.changes
    ADD CONSTRAINT changes_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.distinct_pairs
    ADD CONSTRAINT distinct_pairs_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.import_records
    ADD CONSTRAINT import_records_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.imports
    ADD CONSTRAINT imports_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.known_studies
    ADD CONSTRAINT known_studies_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.outside_scores
    ADD CONSTRAINT outside_scores_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.samples
    ADD CONSTRAINT samples_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.score_sources
    ADD CONSTRAINT score_sources_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
ALTER TABLE ONLY public.stops
    ADD CONSTRAINT stops_session_id_fkey FOREIGN KEY (session_id) REFERENCES public.sessions(id) ON DELETE CASCADE;
