BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE api_keys (
	id TEXT NOT NULL, 
	digest BLOB NOT NULL, 
	tenant TEXT NOT NULL, 
	label TEXT NOT NULL, 
	create_time BIGINT NOT NULL, 
	revoke_time BIGINT, 
	PRIMARY KEY (id)
);
CREATE TABLE doubtful_pairs (
	session_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	original INTEGER NOT NULL, 
	PRIMARY KEY (session_id, position, original)
);
CREATE TABLE leases (
	session_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	reviewer TEXT NOT NULL, 
	serve_order BIGINT NOT NULL, 
	served_after BIGINT NOT NULL, 
	expire_time BIGINT NOT NULL, 
	score DOUBLE NOT NULL, 
	model TEXT NOT NULL, 
	sampler TEXT NOT NULL, 
	ranking_version BIGINT NOT NULL, 
	PRIMARY KEY (session_id, position, reviewer)
);
INSERT INTO "leases" VALUES(2,4,'cy',1,20,1798276355141496,5.6687265634536743164e-01,'','unfinished',0);
INSERT INTO "leases" VALUES(2,11,'cy',2,20,1798276355141496,4.84297901391983032226e-01,'tfidf/ridge/relevance with prior priors/f519eaa12bbead880d52','relevance',12);
CREATE TABLE priors (
	tenant TEXT NOT NULL, 
	name TEXT NOT NULL, 
	display_name TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	create_time BIGINT NOT NULL, 
	content BLOB NOT NULL, 
	PRIMARY KEY (tenant, name)
);
INSERT INTO "priors" VALUES('default','priors/f519eaa12bbead880d52','Ours','words',1798274554836432,X'80000000000000007B2277656967687473223A7B226474797065223A22463332222C227368617065223A5B34335D2C22646174615F6F666673657473223A5B302C3137325D7D2C22686561646572223A7B226474797065223A225538222C227368617065223A5B3533345D2C22646174615F6F666673657473223A5B3137322C3730365D7D7D20202458E1BDC8F49FBB377648BE2458E1BDFF62C83EFF62C83E2458E1BD2458E1BDC8F49FBBCFD727BCFF62C83E2458E1BD2458E1BD377648BE2458E1BDCFD727BCE5AB9D3D1B4FB1BC1B4FB1BCAF080ABDE5AB9D3D1B4FB1BC1B4FB1BCAF080ABD1B4F31BDAF088ABD1B4F31BDE5AB1D3EE5AB1D3E1B4F31BD1B4F31BDBC442523E5AB1D3E1B4F31BD1B4F31BDAF088ABD1B4F31BDBC442523E5AB1D3E1B4F31BDFF62C83EC8F49FBB2458E1BD7B22666F726D6174223A22657669736966742D7072696F72222C2276657273696F6E223A312C226B696E64223A22776F726473222C2273657474696E6773223A7B226665617475726573223A5B22616E64222C226174222C226261637465726961222C22656E7A796D6573222C226578657263697365222C2266616C6C73222C22696E222C226C69766572222C226C6F6F6B6564222C226F66222C2270726576656E74222C227368696674222C22736C656570222C22736F696C222C2273746174696E73222C227374756479222C227469746C653A30222C227469746C653A31222C227469746C653A32222C227469746C653A33222C227469746C653A34222C227469746C653A35222C227469746C653A36222C227469746C653A37222C227469746C653A616E64222C227469746C653A6261637465726961222C227469746C653A656E7A796D6573222C227469746C653A6578657263697365222C227469746C653A66616C6C73222C227469746C653A696E222C227469746C653A6C69766572222C227469746C653A6F66222C227469746C653A70726576656E74222C227469746C653A7368696674222C227469746C653A736C656570222C227469746C653A736F696C222C227469746C653A73746174696E73222C227469746C653A7374756479222C227469746C653A746F222C227469746C653A776F726B657273222C22746F222C227765222C22776F726B657273225D7D7D');
CREATE TABLE record_states (
	session_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	group_id INTEGER NOT NULL, 
	has_abstract BOOLEAN NOT NULL, 
	withdrawn BOOLEAN NOT NULL, 
	version BIGINT NOT NULL, 
	state SMALLINT NOT NULL, 
	duplicate_of INTEGER, 
	read_order BIGINT NOT NULL, 
	drawn_at BIGINT NOT NULL, 
	served_score DOUBLE, 
	standing JSON NOT NULL, 
	PRIMARY KEY (session_id, position)
);
INSERT INTO "record_states" VALUES(1,0,0,1,0,3,4,NULL,1,2,4.10818397998809814453e-01,'[["ana",1,false,1]]');
INSERT INTO "record_states" VALUES(1,1,1,1,0,3,5,NULL,6,2,2.52103447914123535156e-01,'[["ana",2,false,6]]');
INSERT INTO "record_states" VALUES(1,2,2,1,0,3,5,NULL,3,2,3.30445826053619384765e-01,'[["ana",2,false,3]]');
INSERT INTO "record_states" VALUES(1,3,3,1,0,3,5,NULL,7,2,2.47741088271141052246e-01,'[["ana",2,false,7]]');
INSERT INTO "record_states" VALUES(1,4,4,1,0,3,4,NULL,2,2,3.98707807064056396484e-01,'[["ana",1,false,2]]');
INSERT INTO "record_states" VALUES(1,5,5,1,0,3,5,NULL,5,2,2.85372018814086914062e-01,'[["ana",2,false,5]]');
INSERT INTO "record_states" VALUES(1,6,6,1,0,3,5,NULL,4,2,3.1749629974365234375e-01,'[["ana",2,false,4]]');
INSERT INTO "record_states" VALUES(1,7,7,1,0,3,5,NULL,8,2,2.37475812435150146484e-01,'[["ana",2,false,8]]');
INSERT INTO "record_states" VALUES(2,0,0,1,0,7,3,NULL,1,2,5.6687265634536743164e-01,'[["ana",1,false,1],["ben",3,false,17]]');
INSERT INTO "record_states" VALUES(2,1,1,1,0,2,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,2,2,1,0,2,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,3,3,1,0,2,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,4,4,1,0,10,2,NULL,2,2,5.6687265634536743164e-01,'[["ben",1,false,10]]');
INSERT INTO "record_states" VALUES(2,5,5,1,0,2,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,6,6,1,0,2,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,7,7,1,0,2,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,8,8,1,1,11,7,NULL,3,2,5.66305279731750488281e-01,'[["ana",1,false,3],["ben",1,false,11]]');
INSERT INTO "record_states" VALUES(2,9,9,1,0,2,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,10,10,1,0,6,5,NULL,7,3,4.73756253719329833984e-01,'[["ana",2,false,7],["ben",2,false,15]]');
INSERT INTO "record_states" VALUES(2,11,11,1,0,2,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,12,12,1,0,5,4,NULL,4,2,5.66305279731750488281e-01,'[["ana",1,false,4],["ben",1,false,12]]');
INSERT INTO "record_states" VALUES(2,13,13,1,0,2,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,14,14,1,0,6,5,NULL,8,3,4.73756253719329833984e-01,'[["ana",2,false,8],["ben",2,false,16]]');
INSERT INTO "record_states" VALUES(2,15,15,1,0,12,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,16,16,1,0,6,4,NULL,5,3,5.66305279731750488281e-01,'[["ana",1,false,5],["ben",1,false,13]]');
INSERT INTO "record_states" VALUES(2,17,17,1,0,2,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,18,18,1,0,2,1,NULL,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,19,15,1,0,12,6,15,0,0,NULL,'[]');
INSERT INTO "record_states" VALUES(2,20,20,1,0,6,4,NULL,6,3,5.66305279731750488281e-01,'[["ana",1,false,6],["ben",1,false,14]]');
INSERT INTO "record_states" VALUES(2,21,21,1,0,8,5,NULL,18,0,NULL,'[["lead",2,true,18]]');
INSERT INTO "record_states" VALUES(2,22,22,1,0,9,2,NULL,19,0,NULL,'[["ana",4,false,19]]');
INSERT INTO "record_states" VALUES(2,23,23,1,1,11,7,NULL,0,0,NULL,'[]');
CREATE TABLE records (
	session_id INTEGER NOT NULL, 
	position INTEGER NOT NULL, 
	record_id TEXT NOT NULL, 
	text_version BIGINT NOT NULL, 
	title TEXT NOT NULL, 
	abstract TEXT NOT NULL, 
	keywords JSON NOT NULL, 
	details JSON NOT NULL, 
	PRIMARY KEY (session_id, position)
);
INSERT INTO "records" VALUES(1,0,'r0',2,'Study 0 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}');
INSERT INTO "records" VALUES(1,1,'r1',2,'Study 1 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}');
INSERT INTO "records" VALUES(1,2,'r2',2,'Study 2 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}');
INSERT INTO "records" VALUES(1,3,'r3',2,'Study 3 of soil bacteria','We looked at soil bacteria.','[]','{}');
INSERT INTO "records" VALUES(1,4,'r4',2,'Study 4 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}');
INSERT INTO "records" VALUES(1,5,'r5',2,'Study 5 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}');
INSERT INTO "records" VALUES(1,6,'r6',2,'Study 6 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}');
INSERT INTO "records" VALUES(1,7,'r7',2,'Study 7 of soil bacteria','We looked at soil bacteria.','[]','{}');
INSERT INTO "records" VALUES(2,0,'r0',2,'Study 0 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}');
INSERT INTO "records" VALUES(2,1,'r1',2,'Study 1 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}');
INSERT INTO "records" VALUES(2,2,'r2',2,'Study 2 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}');
INSERT INTO "records" VALUES(2,3,'r3',2,'Study 3 of soil bacteria','We looked at soil bacteria.','[]','{}');
INSERT INTO "records" VALUES(2,4,'r4',2,'Study 4 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}');
INSERT INTO "records" VALUES(2,5,'r5',2,'Study 5 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}');
INSERT INTO "records" VALUES(2,6,'r6',2,'Study 6 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}');
INSERT INTO "records" VALUES(2,7,'r7',2,'Study 7 of soil bacteria','We looked at soil bacteria.','[]','{}');
INSERT INTO "records" VALUES(2,8,'r8',2,'Study 8 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}');
INSERT INTO "records" VALUES(2,9,'r9',2,'Study 9 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}');
INSERT INTO "records" VALUES(2,10,'r10',2,'Study 10 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}');
INSERT INTO "records" VALUES(2,11,'r11',2,'Study 11 of soil bacteria','We looked at soil bacteria.','[]','{}');
INSERT INTO "records" VALUES(2,12,'r12',2,'Study 12 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}');
INSERT INTO "records" VALUES(2,13,'r13',2,'Study 13 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}');
INSERT INTO "records" VALUES(2,14,'r14',2,'Study 14 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}');
INSERT INTO "records" VALUES(2,15,'r15',2,'Study 15 of soil bacteria','We looked at soil bacteria.','[]','{}');
INSERT INTO "records" VALUES(2,16,'r16',2,'Study 16 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}');
INSERT INTO "records" VALUES(2,17,'r17',2,'Study 17 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}');
INSERT INTO "records" VALUES(2,18,'r18',2,'Study 18 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}');
INSERT INTO "records" VALUES(2,19,'r19',2,'Study 19 of soil bacteria','We looked at soil bacteria.','[]','{}');
INSERT INTO "records" VALUES(2,20,'r20',2,'Study 20 of exercise to prevent falls','We looked at exercise to prevent falls.','[]','{}');
INSERT INTO "records" VALUES(2,21,'r21',2,'Study 21 of statins and liver enzymes','We looked at statins and liver enzymes.','[]','{}');
INSERT INTO "records" VALUES(2,22,'r22',2,'Study 22 of sleep in shift workers','We looked at sleep in shift workers.','[]','{}');
INSERT INTO "records" VALUES(2,23,'r23',2,'Study 23 of soil bacteria','We looked at soil bacteria.','[]','{}');
CREATE TABLE requests (
	tenant TEXT NOT NULL, 
	request_id TEXT NOT NULL, 
	session_id INTEGER, 
	fingerprint BLOB NOT NULL, 
	response BLOB NOT NULL, 
	create_time BIGINT NOT NULL, 
	PRIMARY KEY (tenant, request_id)
);
INSERT INTO "requests" VALUES('default','234c801ae0104659b67df755f97abd31',1,X'ACCDC03EF064E8817F1AF0F64CB3B71E21230C2B1C706FD309012A068A3CAA62',X'0A1D73657373696F6E732F3234363837303232323931373463303731306335120846696E69736865641A1C446F65732065786572636973652070726576656E742066616C6C733F2A0764656661756C74320040014A0308880E51666666666666EE3F59666666666666EE3F68017A0C08FAFBBDD90610A8B7C68E0282010C08FAFBBDD90610A8B7C68E02',1798274554580275);
INSERT INTO "requests" VALUES('default','0f337bd7dfa74f16b2e1a7e13a40c4e8',1,X'B54B151F91B7B34F36958D68BD11F01D661CE5CB2417D47CFC208F65E4F58014',X'08082002',1798274554626432);
INSERT INTO "requests" VALUES('default','ef0f9de7b889401486aa076e0e60fe24',1,X'1D2FD02A417119085A20BACBA0F0CF2BAC443DFDA9B8896F7EFB9F1E90757CEC',X'0803',1798274554780000);
INSERT INTO "requests" VALUES('default','452d74afcd1f44e4aa76b2d78b90ad84',NULL,X'16FDAEBCAC47B75F165536E69C21B44461CAA0E5EA0CD0C0E5B544ABE9384A95',X'0A1B7072696F72732F663531396561613132626265616438383064353212044F7572731A05776F726473220C08FAFBBDD9061080E1EB8E03',1798274554838036);
INSERT INTO "requests" VALUES('default','d41597ab104b4a2e9fafd6edfb4e0daf',2,X'5DDBBB7C787EC3D11D685040E16EB0CCB3DAF7EA63AEEC261097B8C4BAB26426',X'0A1D73657373696F6E732F30373162643039616231633266363439383232311209556E646572207761791A1C446F65732065786572636973652070726576656E742066616C6C733F2216547269616C7320696E206F6C646572206164756C74732A0764656661756C74321D321B7072696F72732F6635313965616131326262656164383830643532380340024A0308880E51666666666666EE3F59666666666666EE3F68017A0C08FAFBBDD90610A8D5A7920382010C08FAFBBDD90610A8D5A79203',1798274554845107);
INSERT INTO "requests" VALUES('default','ecd78e653f73414d8b5a55340207c4db',2,X'FF3D332D50009F59309930DA6346BF23F2E7A01165BEDDD724E872E804E9A968',X'08182002',1798274554881680);
INSERT INTO "requests" VALUES('default','e708408989c5441da6cc191bf65227e3',2,X'20C67F84B926B4D1695E8E6537EAA26637DBE39A3510C75FE7333F8F6DE6B78B',X'0803',1798274554981641);
INSERT INTO "requests" VALUES('default','b527f14586c444348cf4d218d49a0fa8',2,X'C623874E4DF9FB3F874CF4E5A42705647AEFDB4557814A142C58D412D1939B97',X'0804',1798274555003379);
INSERT INTO "requests" VALUES('default','4c3673298331404e97b8aa94a746ccdd',2,X'9EB53B55B5E3B1948B658790CE57A9CF47C7CF1E60AD8958D2DCED7117F06A7E',X'0805',1798274555031657);
INSERT INTO "requests" VALUES('default','0b3ed08b98c34f558a17cea1a160e6a0',2,X'8802E82EA81EF5CAB801D857C081BAF966A5093D7E408B067AA2013A8B12F6D2',X'0806',1798274555062418);
INSERT INTO "requests" VALUES('default','1719e7ba53c344ad9c26274bfea7bb0e',2,X'FE353110209E4DFA885F261348064DC75DB672A8A216460EFD3EED668F2CF17A',X'0807',1798274555078262);
INSERT INTO "requests" VALUES('default','6f11e95189274e02a1fb0716f6b54df8',2,X'B20E26E71C4CBBD298F79602F0A6625363C6B2EFD5D71F90BCCF77C039016B01',X'0808',1798274555082818);
INSERT INTO "requests" VALUES('default','ddcfd976a70742e4aac4476128eb2c3f',2,X'ED7636D2B0FCD3074A69432F914CBF94BDA3E7922C8338095066CACF233E8AEA',X'0809',1798274555088398);
INSERT INTO "requests" VALUES('default','c75021366a0d44bbb0d276058ec62850',2,X'CD7FEFFBFEB08B0082476DB316331ACEBD624F3957666B9BDEBFA7A3CEE63526',X'080A',1798274555095379);
INSERT INTO "requests" VALUES('default','a3ac1811a5934a099048ee2f3f686ea3',2,X'2A3091975FDF13E841661ECCDF7980E5B6D4A2CDF19A6A0B09FF299E369E1C83',X'080B',1798274555112602);
INSERT INTO "requests" VALUES('default','b0bce3bd43bc43ec8b04966fc906ccbd',2,X'2F71B8D944204F00AF96737974F120B808FD6CB9A3A5DA733270A08C36E60E6F',X'080C',1798274555117761);
CREATE TABLE sessions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name TEXT NOT NULL, 
	tenant TEXT NOT NULL, 
	visible BOOLEAN NOT NULL, 
	version BIGINT NOT NULL, 
	text_version BIGINT NOT NULL, 
	pool_version BIGINT NOT NULL, 
	regroup_version BIGINT NOT NULL, 
	record_count INTEGER NOT NULL, 
	vote_count BIGINT NOT NULL, 
	create_time BIGINT NOT NULL, 
	update_time BIGINT NOT NULL, 
	preset TEXT NOT NULL, 
	overrides JSON NOT NULL, 
	seed BIGINT NOT NULL, 
	votes_per_record SMALLINT NOT NULL, 
	lease_micros BIGINT NOT NULL, 
	recall_target DOUBLE NOT NULL, 
	confidence DOUBLE NOT NULL, 
	deduplicate BOOLEAN NOT NULL, 
	display_name TEXT NOT NULL, 
	question TEXT NOT NULL, 
	criteria TEXT NOT NULL
);
INSERT INTO "sessions" VALUES(1,'sessions/2468702229174c0710c5','default',1,3,2,2,1,8,8,1798274554567385,1798274554757284,'default','{}',0,1,1800000000,0.95,0.95,0,'Finished','Does exercise prevent falls?','');
INSERT INTO "sessions" VALUES(2,'sessions/071bd09ab1c2f6498221','default',1,12,2,2,12,24,20,1798274554843705,1798274555116239,'default','{"prior":"priors/f519eaa12bbead880d52"}',3,2,1800000000,0.95,0.95,0,'Under way','Does exercise prevent falls?','Trials in older adults');
ANALYZE "sqlite_master";
INSERT INTO "sqlite_stat1" VALUES('record_states','sqlite_autoindex_record_states_1','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('record_states','record_states_by_group','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('record_states','record_states_by_state','1000000 100000 1 1');
INSERT INTO "sqlite_stat1" VALUES('record_states','record_states_by_version','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('record_states','record_states_unfinished','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('records','sqlite_autoindex_records_1','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('records','records_by_id','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('votes','sqlite_autoindex_votes_1','1000000 100000 1');
INSERT INTO "sqlite_stat1" VALUES('votes','votes_by_record','1000000 100000 1');
CREATE TABLE votes (
	session_id INTEGER NOT NULL, 
	sequence BIGINT NOT NULL, 
	version BIGINT NOT NULL, 
	create_time BIGINT NOT NULL, 
	position INTEGER NOT NULL, 
	reviewer TEXT NOT NULL, 
	decision SMALLINT NOT NULL, 
	adjudicating BOOLEAN NOT NULL, 
	note TEXT NOT NULL, 
	reasons JSON NOT NULL, 
	model TEXT NOT NULL, 
	sampler TEXT NOT NULL, 
	ranking_version BIGINT NOT NULL, 
	score DOUBLE, 
	PRIMARY KEY (session_id, sequence)
);
INSERT INTO "votes" VALUES(1,1,3,1798274554757284,0,'ana',1,0,'','[]','tfidf/ridge/relevance with prior builtin','relevance',2,4.10818397998809814453e-01);
INSERT INTO "votes" VALUES(1,2,3,1798274554757284,4,'ana',1,0,'','[]','tfidf/ridge/relevance with prior builtin','relevance',2,3.98707807064056396484e-01);
INSERT INTO "votes" VALUES(1,3,3,1798274554757284,2,'ana',2,0,'','[]','tfidf/ridge/relevance with prior builtin','relevance',2,3.30445826053619384765e-01);
INSERT INTO "votes" VALUES(1,4,3,1798274554757284,6,'ana',2,0,'','[]','tfidf/ridge/relevance with prior builtin','relevance',2,3.1749629974365234375e-01);
INSERT INTO "votes" VALUES(1,5,3,1798274554757284,5,'ana',2,0,'','[]','tfidf/ridge/relevance with prior builtin','relevance',2,2.85372018814086914062e-01);
INSERT INTO "votes" VALUES(1,6,3,1798274554757284,1,'ana',2,0,'','[]','tfidf/ridge/relevance with prior builtin','relevance',2,2.52103447914123535156e-01);
INSERT INTO "votes" VALUES(1,7,3,1798274554757284,3,'ana',2,0,'','[]','tfidf/ridge/relevance with prior builtin','relevance',2,2.47741088271141052246e-01);
INSERT INTO "votes" VALUES(1,8,3,1798274554757284,7,'ana',2,0,'','[]','tfidf/ridge/relevance with prior builtin','relevance',2,2.37475812435150146484e-01);
INSERT INTO "votes" VALUES(2,1,3,1798274554979027,0,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/f519eaa12bbead880d52','relevance',2,5.6687265634536743164e-01);
INSERT INTO "votes" VALUES(2,2,3,1798274554979027,4,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/f519eaa12bbead880d52','relevance',2,5.6687265634536743164e-01);
INSERT INTO "votes" VALUES(2,3,3,1798274554979027,8,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/f519eaa12bbead880d52','relevance',2,5.66305279731750488281e-01);
INSERT INTO "votes" VALUES(2,4,3,1798274554979027,12,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/f519eaa12bbead880d52','relevance',2,5.66305279731750488281e-01);
INSERT INTO "votes" VALUES(2,5,4,1798274555001702,16,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/f519eaa12bbead880d52','relevance',3,5.66305279731750488281e-01);
INSERT INTO "votes" VALUES(2,6,4,1798274555001702,20,'ana',1,0,'','[]','tfidf/ridge/relevance with prior priors/f519eaa12bbead880d52','relevance',3,5.66305279731750488281e-01);
INSERT INTO "votes" VALUES(2,7,4,1798274555001702,10,'ana',2,0,'','[]','tfidf/ridge/relevance with prior priors/f519eaa12bbead880d52','relevance',3,4.73756253719329833984e-01);
INSERT INTO "votes" VALUES(2,8,4,1798274555001702,14,'ana',2,0,'','[]','tfidf/ridge/relevance with prior priors/f519eaa12bbead880d52','relevance',3,4.73756253719329833984e-01);
INSERT INTO "votes" VALUES(2,9,5,1798274555029615,0,'ben',1,0,'','[]','','unfinished',0,5.6687265634536743164e-01);
INSERT INTO "votes" VALUES(2,10,5,1798274555029615,4,'ben',1,0,'','[]','','unfinished',0,5.6687265634536743164e-01);
INSERT INTO "votes" VALUES(2,11,5,1798274555029615,8,'ben',1,0,'','[]','','unfinished',0,5.66305279731750488281e-01);
INSERT INTO "votes" VALUES(2,12,5,1798274555029615,12,'ben',1,0,'','[]','','unfinished',0,5.66305279731750488281e-01);
INSERT INTO "votes" VALUES(2,13,6,1798274555060676,16,'ben',1,0,'','[]','','unfinished',0,5.66305279731750488281e-01);
INSERT INTO "votes" VALUES(2,14,6,1798274555060676,20,'ben',1,0,'','[]','','unfinished',0,5.66305279731750488281e-01);
INSERT INTO "votes" VALUES(2,15,6,1798274555060676,10,'ben',2,0,'','[]','','unfinished',0,4.73756253719329833984e-01);
INSERT INTO "votes" VALUES(2,16,6,1798274555060676,14,'ben',2,0,'','[]','','unfinished',0,4.73756253719329833984e-01);
INSERT INTO "votes" VALUES(2,17,7,1798274555070713,0,'ben',3,0,'No full text','[]','','',0,NULL);
INSERT INTO "votes" VALUES(2,18,8,1798274555081783,21,'lead',2,1,'','["Wrong topic"]','','',0,NULL);
INSERT INTO "votes" VALUES(2,19,9,1798274555087366,22,'ana',4,0,'','[]','','',0,NULL);
INSERT INTO "votes" VALUES(2,20,10,1798274555094352,4,'ana',5,0,'','[]','','',0,NULL);
CREATE UNIQUE INDEX api_keys_by_digest ON api_keys (digest);
CREATE INDEX record_states_by_group ON record_states (session_id, group_id);
CREATE INDEX record_states_by_state ON record_states (session_id, state, position);
CREATE INDEX record_states_by_version ON record_states (session_id, version);
CREATE INDEX record_states_unfinished ON record_states (session_id, read_order) WHERE state <= 2 AND read_order > 0;
CREATE UNIQUE INDEX records_by_id ON records (session_id, record_id);
CREATE INDEX requests_by_session ON requests (session_id);
CREATE UNIQUE INDEX sessions_by_name ON sessions (name);
CREATE INDEX sessions_by_tenant ON sessions (tenant, create_time);
CREATE INDEX votes_by_record ON votes (session_id, position);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('sessions',2);
COMMIT;
