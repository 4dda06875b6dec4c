 dim p=a.b
 dim q=c.d
 dim u=e.e
 dim v=f.f
 const K=160
 const H=$10
 const N=-3
 u = -v
l1
l2
