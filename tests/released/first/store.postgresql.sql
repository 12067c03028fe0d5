SELECT pg_catalog.set_config('search_path', '', false);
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
CREATE TABLE public.doubtful_pairs (
    session_id integer NOT NULL,
    "position" integer NOT NULL,
    original integer NOT NULL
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
CREATE TABLE public.priors (
    tenant text NOT NULL,
    name text NOT NULL,
    display_name text NOT NULL,
    kind text NOT NULL,
    create_time bigint NOT NULL,
    content bytea NOT NULL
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
    standing json NOT NULL
);
CREATE TABLE public.records (
    session_id integer NOT NULL,
    "position" integer NOT NULL,
    record_id text NOT NULL,
    text_version bigint NOT NULL,
    title text NOT NULL,
    abstract text NOT NULL,
    keywords json NOT NULL,
    details json NOT NULL
);
CREATE TABLE public.requests (
    tenant text NOT NULL,
    request_id text NOT NULL,
    session_id integer,
    fingerprint bytea NOT NULL,
    response bytea NOT NULL,
    create_time bigint NOT NULL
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
    criteria text NOT NULL
);
CREATE SEQUENCE public.sessions_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.sessions_id_seq OWNED BY public.sessions.id;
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
    score double precision
);
ALTER TABLE ONLY public.sessions ALTER COLUMN id SET DEFAULT nextval('public.sessions_id_seq'::regclass);
INSERT INTO public.alembic_version VALUES ('0001');
INSERT INTO public.leases VALUES (2, 4, 'cy', 1, 20, 1798276358769823, 0.5668726563453674, '', 'unfinished', 0);
INSERT INTO public.leases VALUES (2, 11, 'cy', 2, 20, 1798276358769823, 0.48429790139198303, 'tfidf/ridge/relevance with prior priors/44ec7bd327bcdb5f3f2a', 'relevance', 12);
INSERT INTO public.priors VALUES ('default', 'priors/44ec7bd327bcdb5f3f2a', 'Ours', 'words', 1798274558262473, '\x80000000000000007b2277656967687473223a7b226474797065223a22463332222c227368617065223a5b34335d2c22646174615f6f666673657473223a5b302c3137325d7d2c22686561646572223a7b226474797065223a225538222c227368617065223a5b3533345d2c22646174615f6f666673657473223a5b3137322c3730365d7d7d20202458e1bdc8f49fbb377648be2458e1bdff62c83eff62c83e2458e1bd2458e1bdc8f49fbbcfd727bcff62c83e2458e1bd2458e1bd377648be2458e1bdcfd727bce5ab9d3d1b4fb1bc1b4fb1bcaf080abde5ab9d3d1b4fb1bc1b4fb1bcaf080abd1b4f31bdaf088abd1b4f31bde5ab1d3ee5ab1d3e1b4f31bd1b4f31bdbc442523e5ab1d3e1b4f31bd1b4f31bdaf088abd1b4f31bdbc442523e5ab1d3e1b4f31bdff62c83ec8f49fbb2458e1bd7b22666f726d6174223a22657669736966742d7072696f72222c2276657273696f6e223a312c226b696e64223a22776f726473222c2273657474696e6773223a7b226665617475726573223a5b22616e64222c226174222c226261637465726961222c22656e7a796d6573222c226578657263697365222c2266616c6c73222c22696e222c226c69766572222c226c6f6f6b6564222c226f66222c2270726576656e74222c227368696674222c22736c656570222c22736f696c222c2273746174696e73222c227374756479222c227469746c653a30222c227469746c653a31222c227469746c653a32222c227469746c653a33222c227469746c653a34222c227469746c653a35222c227469746c653a36222c227469746c653a37222c227469746c653a616e64222c227469746c653a6261637465726961222c227469746c653a656e7a796d6573222c227469746c653a6578657263697365222c227469746c653a66616c6c73222c227469746c653a696e222c227469746c653a6c69766572222c227469746c653a6f66222c227469746c653a70726576656e74222c227469746c653a7368696674222c227469746c653a736c656570222c227469746c653a736f696c222c227469746c653a73746174696e73222c227469746c653a7374756479222c227469746c653a746f222c227469746c653a776f726b657273222c22746f222c227765222c22776f726b657273225d7d7d');
INSERT INTO public.record_states VALUES (1, 7, 7, true, false, 3, 5, NULL, 8, 2, 0.23747581243515015, '[["ana",2,false,8]]');
INSERT INTO public.record_states VALUES (1, 1, 1, true, false, 3, 5, NULL, 6, 2, 0.25210344791412354, '[["ana",2,false,6]]');
INSERT INTO public.record_states VALUES (1, 5, 5, true, false, 3, 5, NULL, 5, 2, 0.2853720188140869, '[["ana",2,false,5]]');
INSERT INTO public.record_states VALUES (1, 4, 4, true, false, 3, 4, NULL, 2, 2, 0.3987078070640564, '[["ana",1,false,2]]');
INSERT INTO public.record_states VALUES (1, 2, 2, true, false, 3, 5, NULL, 3, 2, 0.3304458260536194, '[["ana",2,false,3]]');
INSERT INTO public.record_states VALUES (1, 6, 6, true, false, 3, 5, NULL, 4, 2, 0.31749629974365234, '[["ana",2,false,4]]');
INSERT INTO public.record_states VALUES (1, 0, 0, true, false, 3, 4, NULL, 1, 2, 0.4108183979988098, '[["ana",1,false,1]]');
INSERT INTO public.record_states VALUES (1, 3, 3, true, false, 3, 5, NULL, 7, 2, 0.24774108827114105, '[["ana",2,false,7]]');
INSERT INTO public.record_states VALUES (2, 1, 1, true, false, 2, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 2, 2, true, false, 2, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 3, 3, true, false, 2, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 5, 5, true, false, 2, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 6, 6, true, false, 2, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 7, 7, true, false, 2, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 9, 9, true, false, 2, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 11, 11, true, false, 2, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 13, 13, true, false, 2, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 17, 17, true, false, 2, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 18, 18, true, false, 2, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 12, 12, true, false, 5, 4, NULL, 4, 2, 0.5663052797317505, '[["ana",1,false,4],["ben",1,false,12]]');
INSERT INTO public.record_states VALUES (2, 16, 16, true, false, 6, 4, NULL, 5, 3, 0.5663052797317505, '[["ana",1,false,5],["ben",1,false,13]]');
INSERT INTO public.record_states VALUES (2, 10, 10, true, false, 6, 5, NULL, 7, 3, 0.47375625371932983, '[["ana",2,false,7],["ben",2,false,15]]');
INSERT INTO public.record_states VALUES (2, 14, 14, true, false, 6, 5, NULL, 8, 3, 0.47375625371932983, '[["ana",2,false,8],["ben",2,false,16]]');
INSERT INTO public.record_states VALUES (2, 20, 20, true, false, 6, 4, NULL, 6, 3, 0.5663052797317505, '[["ana",1,false,6],["ben",1,false,14]]');
INSERT INTO public.record_states VALUES (2, 0, 0, true, false, 7, 3, NULL, 1, 2, 0.5668726563453674, '[["ana",1,false,1],["ben",3,false,17]]');
INSERT INTO public.record_states VALUES (2, 21, 21, true, false, 8, 5, NULL, 18, 0, NULL, '[["lead",2,true,18]]');
INSERT INTO public.record_states VALUES (2, 22, 22, true, false, 9, 2, NULL, 19, 0, NULL, '[["ana",4,false,19]]');
INSERT INTO public.record_states VALUES (2, 4, 4, true, false, 10, 2, NULL, 2, 2, 0.5668726563453674, '[["ben",1,false,10]]');
INSERT INTO public.record_states VALUES (2, 8, 8, true, true, 11, 7, NULL, 3, 2, 0.5663052797317505, '[["ana",1,false,3],["ben",1,false,11]]');
INSERT INTO public.record_states VALUES (2, 23, 23, true, true, 11, 7, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 15, 15, true, false, 12, 1, NULL, 0, 0, NULL, '[]');
INSERT INTO public.record_states VALUES (2, 19, 15, true, false, 12, 6, 15, 0, 0, NULL, '[]');
INSERT INTO public.records VALUES (1, 0, 'r0', 2, 'Study 0 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}');
INSERT INTO public.records VALUES (1, 1, 'r1', 2, 'Study 1 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}');
INSERT INTO public.records VALUES (1, 2, 'r2', 2, 'Study 2 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}');
INSERT INTO public.records VALUES (1, 3, 'r3', 2, 'Study 3 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}');
INSERT INTO public.records VALUES (1, 4, 'r4', 2, 'Study 4 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}');
INSERT INTO public.records VALUES (1, 5, 'r5', 2, 'Study 5 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}');
INSERT INTO public.records VALUES (1, 6, 'r6', 2, 'Study 6 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}');
INSERT INTO public.records VALUES (1, 7, 'r7', 2, 'Study 7 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}');
INSERT INTO public.records VALUES (2, 0, 'r0', 2, 'Study 0 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}');
INSERT INTO public.records VALUES (2, 1, 'r1', 2, 'Study 1 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}');
INSERT INTO public.records VALUES (2, 2, 'r2', 2, 'Study 2 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}');
INSERT INTO public.records VALUES (2, 3, 'r3', 2, 'Study 3 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}');
INSERT INTO public.records VALUES (2, 4, 'r4', 2, 'Study 4 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}');
INSERT INTO public.records VALUES (2, 5, 'r5', 2, 'Study 5 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}');
INSERT INTO public.records VALUES (2, 6, 'r6', 2, 'Study 6 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}');
INSERT INTO public.records VALUES (2, 7, 'r7', 2, 'Study 7 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}');
INSERT INTO public.records VALUES (2, 8, 'r8', 2, 'Study 8 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}');
INSERT INTO public.records VALUES (2, 9, 'r9', 2, 'Study 9 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}');
INSERT INTO public.records VALUES (2, 10, 'r10', 2, 'Study 10 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}');
INSERT INTO public.records VALUES (2, 11, 'r11', 2, 'Study 11 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}');
INSERT INTO public.records VALUES (2, 12, 'r12', 2, 'Study 12 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}');
INSERT INTO public.records VALUES (2, 13, 'r13', 2, 'Study 13 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}');
INSERT INTO public.records VALUES (2, 14, 'r14', 2, 'Study 14 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}');
INSERT INTO public.records VALUES (2, 15, 'r15', 2, 'Study 15 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}');
INSERT INTO public.records VALUES (2, 16, 'r16', 2, 'Study 16 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}');
INSERT INTO public.records VALUES (2, 17, 'r17', 2, 'Study 17 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}');
INSERT INTO public.records VALUES (2, 18, 'r18', 2, 'Study 18 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}');
INSERT INTO public.records VALUES (2, 19, 'r19', 2, 'Study 19 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}');
INSERT INTO public.records VALUES (2, 20, 'r20', 2, 'Study 20 of exercise to prevent falls', 'We looked at exercise to prevent falls.', '[]', '{}');
INSERT INTO public.records VALUES (2, 21, 'r21', 2, 'Study 21 of statins and liver enzymes', 'We looked at statins and liver enzymes.', '[]', '{}');
INSERT INTO public.records VALUES (2, 22, 'r22', 2, 'Study 22 of sleep in shift workers', 'We looked at sleep in shift workers.', '[]', '{}');
INSERT INTO public.records VALUES (2, 23, 'r23', 2, 'Study 23 of soil bacteria', 'We looked at soil bacteria.', '[]', '{}');
INSERT INTO public.requests VALUES ('default', '1649f6608bbe408286c37757201bf225', 1, '\x87b667c5ce9c40a8607deae2cbe93e8f6fa74f51fb5c227b608d7706e6785d70', '\x0a1d73657373696f6e732f3636616339363534356437353137633237356231120846696e69736865641a1c446f65732065786572636973652070726576656e742066616c6c733f2a0764656661756c74320040014a0308880e51666666666666ee3f59666666666666ee3f68017a0c08fdfbbdd90610d0c2f3c80382010c08fdfbbdd90610d0c2f3c803', 1798274557968361);
INSERT INTO public.requests VALUES ('default', 'ca2b4e9c50364c688c844bf6890de713', 1, '\xb21f61e587229046eae4412b4d8c2dda9f13d62bb734319c8f15a839fb8821ad', '\x08082002', 1798274558016127);
INSERT INTO public.requests VALUES ('default', '9e61f27f4cf94745b9c8634b237c3af2', 1, '\x63e4d6ede49e2605cbba7a37f1cb63792424c3e3319d10e8682771dd05e57431', '\x0803', 1798274558182106);
INSERT INTO public.requests VALUES ('default', '8ee9b86d2c9e416ab909fb39a2261730', NULL, '\xe045cab36fb8c02d14e4b8cb004c8acd079d8116d79f40ba9d521ac8a7376a49', '\x0a1b7072696f72732f343465633762643332376263646235663366326112044f7572731a05776f726473220b08fefbbdd90610a88a947d', 1798274558268962);
INSERT INTO public.requests VALUES ('default', '9e73955bd1eb462897af5882dac19063', 2, '\xc8d9ed0920e4998a4b71b8133b2d63c3e676033d03f30892f2db5de7d561e8b2', '\x0a1d73657373696f6e732f38393334303236353536613435333063653962611209556e646572207761791a1c446f65732065786572636973652070726576656e742066616c6c733f2216547269616c7320696e206f6c646572206164756c74732a0764656661756c74321d321b7072696f72732f3434656337626433323762636462356633663261380340024a0308880e51666666666666ee3f59666666666666ee3f68017a0c08fefbbdd9061088e3c8880182010c08fefbbdd9061088e3c88801', 1798274558288417);
INSERT INTO public.requests VALUES ('default', 'ae88f6df4c744348b4d6cf9671b19490', 2, '\xea3d2f0d04e7faa65f1d616db9c564728840c11370dd7d7a6e2db7753ecb51f8', '\x08182002', 1798274558327910);
INSERT INTO public.requests VALUES ('default', '89c7256cf8b340aa83e67ad3bf8ac6e1', 2, '\xf20e12eca3e874b3023de1e1f79be31463f4895d9c7a23fe501e95d017fc3da0', '\x0803', 1798274558427462);
INSERT INTO public.requests VALUES ('default', '1ba51ee38ab4407785616e929c699a67', 2, '\xf0f15a81d103c145023b868467ffab6986d3b645ce822a7f90ac3753a43a93c3', '\x0804', 1798274558478474);
INSERT INTO public.requests VALUES ('default', '197bc3457abe4582baa95beee6cd0ab6', 2, '\xb4843ce1c8db5cfdeeac6c8c341f5688b2abff481be8e64d86bed9a33e8916a5', '\x0805', 1798274558553306);
INSERT INTO public.requests VALUES ('default', 'ad99090d3e2042ef87db6b731c99eeb5', 2, '\xb1b85686071798ccc4e4a1dce46bd24dbd318fbbb13e35e3a7a39a760a01a596', '\x0806', 1798274558602175);
INSERT INTO public.requests VALUES ('default', 'a16ce4e17dce4113bbab4e1e13fdb65c', 2, '\xc8b9832a9f9b5d096a3c411f2eb2f04340da7f66ff1464c2a4222d1f6d528797', '\x0807', 1798274558624833);
INSERT INTO public.requests VALUES ('default', '37cb231bdf5e44f1ba481a60cbc86a8a', 2, '\xbd3c29bcc3f6113f524e276ef959199b7e25e6d44feba8d88c3893f915609a40', '\x0808', 1798274558646496);
INSERT INTO public.requests VALUES ('default', 'ef09a8ba7cb54a27b0ffffc8c4074ba3', 2, '\xe07ceb88b29cb9c7640135fb76d81979032db1be7a83f20363edd7fa9533f48c', '\x0809', 1798274558668831);
INSERT INTO public.requests VALUES ('default', '18681f798f924420b18d7d052637ff4b', 2, '\x0aeaf1117850753e0b1c1edfc1a0bde6299a432905c7dd1efae1d46c50a6c3e8', '\x080a', 1798274558683314);
INSERT INTO public.requests VALUES ('default', '11a1fd68bc584878bb8669d081ab2182', 2, '\x02d1f17c28015ef4b7aa279040a9300b97fce8d164d2d3e48c6fddb2986c1cc6', '\x080b', 1798274558710121);
INSERT INTO public.requests VALUES ('default', '0be786a2512744fdbaa11ab816f990fa', 2, '\x455055fccc848e9c34c50855e4d2fa8f950d17f63eba1bf09abac5cf8c5f530d', '\x080c', 1798274558731974);
INSERT INTO public.sessions VALUES (1, 'sessions/66ac96545d7517c275b1', 'default', true, 3, 2, 2, 1, 8, 8, 1798274557958194, 1798274558153720, 'default', '{}', 0, 1, 1800000000, 0.95, 0.95, false, 'Finished', 'Does exercise prevent falls?', '');
INSERT INTO public.sessions VALUES (2, 'sessions/8934026556a4530ce9ba', 'default', true, 12, 2, 2, 12, 24, 20, 1798274558286405, 1798274558720245, 'default', '{"prior":"priors/44ec7bd327bcdb5f3f2a"}', 3, 2, 1800000000, 0.95, 0.95, false, 'Under way', 'Does exercise prevent falls?', 'Trials in older adults');
INSERT INTO public.votes VALUES (1, 1, 3, 1798274558153720, 0, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior builtin', 'relevance', 2, 0.4108183979988098);
INSERT INTO public.votes VALUES (1, 2, 3, 1798274558153720, 4, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior builtin', 'relevance', 2, 0.3987078070640564);
INSERT INTO public.votes VALUES (1, 3, 3, 1798274558153720, 2, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior builtin', 'relevance', 2, 0.3304458260536194);
INSERT INTO public.votes VALUES (1, 4, 3, 1798274558153720, 6, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior builtin', 'relevance', 2, 0.31749629974365234);
INSERT INTO public.votes VALUES (1, 5, 3, 1798274558153720, 5, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior builtin', 'relevance', 2, 0.2853720188140869);
INSERT INTO public.votes VALUES (1, 6, 3, 1798274558153720, 1, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior builtin', 'relevance', 2, 0.25210344791412354);
INSERT INTO public.votes VALUES (1, 7, 3, 1798274558153720, 3, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior builtin', 'relevance', 2, 0.24774108827114105);
INSERT INTO public.votes VALUES (1, 8, 3, 1798274558153720, 7, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior builtin', 'relevance', 2, 0.23747581243515015);
INSERT INTO public.votes VALUES (2, 1, 3, 1798274558419910, 0, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/44ec7bd327bcdb5f3f2a', 'relevance', 2, 0.5668726563453674);
INSERT INTO public.votes VALUES (2, 2, 3, 1798274558419910, 4, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/44ec7bd327bcdb5f3f2a', 'relevance', 2, 0.5668726563453674);
INSERT INTO public.votes VALUES (2, 3, 3, 1798274558419910, 8, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/44ec7bd327bcdb5f3f2a', 'relevance', 2, 0.5663052797317505);
INSERT INTO public.votes VALUES (2, 4, 3, 1798274558419910, 12, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/44ec7bd327bcdb5f3f2a', 'relevance', 2, 0.5663052797317505);
INSERT INTO public.votes VALUES (2, 5, 4, 1798274558468554, 16, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/44ec7bd327bcdb5f3f2a', 'relevance', 3, 0.5663052797317505);
INSERT INTO public.votes VALUES (2, 6, 4, 1798274558468554, 20, 'ana', 1, false, '', '[]', 'tfidf/ridge/relevance with prior priors/44ec7bd327bcdb5f3f2a', 'relevance', 3, 0.5663052797317505);
INSERT INTO public.votes VALUES (2, 7, 4, 1798274558468554, 10, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior priors/44ec7bd327bcdb5f3f2a', 'relevance', 3, 0.47375625371932983);
INSERT INTO public.votes VALUES (2, 8, 4, 1798274558468554, 14, 'ana', 2, false, '', '[]', 'tfidf/ridge/relevance with prior priors/44ec7bd327bcdb5f3f2a', 'relevance', 3, 0.47375625371932983);
INSERT INTO public.votes VALUES (2, 9, 5, 1798274558540616, 0, 'ben', 1, false, '', '[]', '', 'unfinished', 0, 0.5668726563453674);
INSERT INTO public.votes VALUES (2, 10, 5, 1798274558540616, 4, 'ben', 1, false, '', '[]', '', 'unfinished', 0, 0.5668726563453674);
INSERT INTO public.votes VALUES (2, 11, 5, 1798274558540616, 8, 'ben', 1, false, '', '[]', '', 'unfinished', 0, 0.5663052797317505);
INSERT INTO public.votes VALUES (2, 12, 5, 1798274558540616, 12, 'ben', 1, false, '', '[]', '', 'unfinished', 0, 0.5663052797317505);
INSERT INTO public.votes VALUES (2, 13, 6, 1798274558592389, 16, 'ben', 1, false, '', '[]', '', 'unfinished', 0, 0.5663052797317505);
INSERT INTO public.votes VALUES (2, 14, 6, 1798274558592389, 20, 'ben', 1, false, '', '[]', '', 'unfinished', 0, 0.5663052797317505);
INSERT INTO public.votes VALUES (2, 15, 6, 1798274558592389, 10, 'ben', 2, false, '', '[]', '', 'unfinished', 0, 0.47375625371932983);
INSERT INTO public.votes VALUES (2, 16, 6, 1798274558592389, 14, 'ben', 2, false, '', '[]', '', 'unfinished', 0, 0.47375625371932983);
INSERT INTO public.votes VALUES (2, 17, 7, 1798274558617268, 0, 'ben', 3, false, 'No full text', '[]', '', '', 0, NULL);
INSERT INTO public.votes VALUES (2, 18, 8, 1798274558638506, 21, 'lead', 2, true, '', '["Wrong topic"]', '', '', 0, NULL);
INSERT INTO public.votes VALUES (2, 19, 9, 1798274558660610, 22, 'ana', 4, false, '', '[]', '', '', 0, NULL);
INSERT INTO public.votes VALUES (2, 20, 10, 1798274558674509, 4, 'ana', 5, false, '', '[]', '', '', 0, NULL);
SELECT pg_catalog.setval('public.sessions_id_seq', 2, true);
ALTER TABLE ONLY public.alembic_version
    ADD CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num);
ALTER TABLE ONLY public.api_keys
    ADD CONSTRAINT api_keys_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.doubtful_pairs
    ADD CONSTRAINT doubtful_pairs_pkey PRIMARY KEY (session_id, "position", original);
ALTER TABLE ONLY public.leases
    ADD CONSTRAINT leases_pkey PRIMARY KEY (session_id, "position", reviewer);
ALTER TABLE ONLY public.priors
    ADD CONSTRAINT priors_pkey PRIMARY KEY (tenant, name);
ALTER TABLE ONLY public.record_states
    ADD CONSTRAINT record_states_pkey PRIMARY KEY (session_id, "position");
ALTER TABLE ONLY public.records
    ADD CONSTRAINT records_pkey PRIMARY KEY (session_id, "position");
ALTER TABLE ONLY public.requests
    ADD CONSTRAINT requests_pkey PRIMARY KEY (tenant, request_id);
ALTER TABLE ONLY public.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.votes
    ADD CONSTRAINT votes_pkey PRIMARY KEY (session_id, sequence);
CREATE UNIQUE INDEX api_keys_by_digest ON public.api_keys USING btree (digest);
CREATE INDEX record_states_by_group ON public.record_states USING btree (session_id, group_id);
CREATE INDEX record_states_by_state ON public.record_states USING btree (session_id, state, "position");
CREATE INDEX record_states_by_version ON public.record_states USING btree (session_id, version);
CREATE INDEX record_states_unfinished ON public.record_states USING btree (session_id, read_order) WHERE ((state <= 2) AND (read_order > 0));
CREATE UNIQUE INDEX records_by_id ON public.records USING btree (session_id, record_id);
CREATE INDEX requests_by_session ON public.requests USING btree (session_id);
CREATE UNIQUE INDEX sessions_by_name ON public.sessions USING btree (name);
CREATE INDEX sessions_by_tenant ON public.sessions USING btree (tenant, create_time);
CREATE INDEX votes_by_record ON public.votes USING btree (session_id, "position");
