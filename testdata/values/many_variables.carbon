// What is known of a variable outlasts any number of later ones, and each branch has its own.

fn Long(n: i32, wanted: bool) -> i32 {
  var kept: i32 = 0;
  var set_on_both: i32 = 0;
  var set_on_one: i32 = 1;
  var set_in_loop: i32 = 0;
  let unused v0: i32 = n; let unused v1: i32 = n; let unused v2: i32 = n; let unused v3: i32 = n;
  let unused v4: i32 = n; let unused v5: i32 = n; let unused v6: i32 = n; let unused v7: i32 = n;
  let unused v8: i32 = n; let unused v9: i32 = n; let unused v10: i32 = n; let unused v11: i32 = n;
  let unused v12: i32 = n; let unused v13: i32 = n; let unused v14: i32 = n; let unused v15: i32 = n;
  let unused v16: i32 = n; let unused v17: i32 = n; let unused v18: i32 = n; let unused v19: i32 = n;
  let unused v20: i32 = n; let unused v21: i32 = n; let unused v22: i32 = n; let unused v23: i32 = n;
  let unused v24: i32 = n; let unused v25: i32 = n; let unused v26: i32 = n; let unused v27: i32 = n;
  let unused v28: i32 = n; let unused v29: i32 = n; let unused v30: i32 = n; let unused v31: i32 = n;
  let unused v32: i32 = n; let unused v33: i32 = n; let unused v34: i32 = n; let unused v35: i32 = n;
  let unused v36: i32 = n; let unused v37: i32 = n; let unused v38: i32 = n; let unused v39: i32 = n;
  let unused v40: i32 = n; let unused v41: i32 = n; let unused v42: i32 = n; let unused v43: i32 = n;
  let unused v44: i32 = n; let unused v45: i32 = n; let unused v46: i32 = n; let unused v47: i32 = n;
  let unused v48: i32 = n; let unused v49: i32 = n; let unused v50: i32 = n; let unused v51: i32 = n;
  let unused v52: i32 = n; let unused v53: i32 = n; let unused v54: i32 = n; let unused v55: i32 = n;
  let unused v56: i32 = n; let unused v57: i32 = n; let unused v58: i32 = n; let unused v59: i32 = n;
  let unused v60: i32 = n; let unused v61: i32 = n; let unused v62: i32 = n; let unused v63: i32 = n;
  let unused v64: i32 = n; let unused v65: i32 = n; let unused v66: i32 = n; let unused v67: i32 = n;
  if (wanted) {
    set_on_both = 2;
    set_on_one = 0;
  } else {
    set_on_both = 3;
    set_on_one = n / set_on_one;
  }
  while (set_in_loop < 5) {
    ++set_in_loop;
  }
  let fine: i32 = n / set_on_both + n / set_in_loop;
  // warning: division-by-zero
  return fine / kept;
}
